/* The rules of the formats that are not tables, case by case, and --color-columns in each format that takes it. */
#include "tests/support/samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static void dimacs(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.col", "c\nP COL 3 2\n\nn 1 5\nE 1 2 7.5\nc\ne\t3  2", PATH, .says = "vertex and edge weights"),
      READS("g.txt", "c a path\np edge 3 2\ne 1 2\ne 2 3\n", PATH),
      READS("g.col", "p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", PATH),
      READS("g.col", "p edge 3 4\ne 1 2\ne 2 3\n", PATH, .says = "twice"),
      READS("g.col", "p edge 3 1\ne 1 2\ne 2 3\n", PATH, .says = "all were read"),
      READS("g.col", "p edge 3 3\ne 1 2\ne 2 2\ne 2 3\n", PATH, .says = "1 self-loop"),
      READS("g.col", "p edge 3 2\ne 0 1\ne 1 2\n", "0 1 2 / 0-1 1-2", .says = "numbered from 0"),
      READS("g.col", "p edge 3 9\ne 1 2\ne 2 3\n", PATH, .options = {.ignore_edge_count = true}),
      REFUSES("g.col", "c\np edge 3 3\ne 1 2\ne 2 3\n", ":2: 3 edges are declared"),
      REFUSES("g.col", "p edge 3 1\n\ne 1 4\n", ":3: vertex 4 is outside 1..3"),
      REFUSES("g.col", "p edge 3 1\ne 1\n", ":2: the line ends"),
      REFUSES("g.col", "p edge 3 2\ne 1 2 e 2 3\n", "unexpected 'e 2 3'"),
      REFUSES("g.col", "p edge 3 0\np edge 3 0\n", ":2: a second 'p'"),
      REFUSES("g.col", "p cnf 3 2\n", "another DIMACS problem"),
      REFUSES("g.col", "p edge 50000001 0\n", "over the limit"),
      REFUSES("g.col", "p edge 3 500000001\n", "over the limit"),
      REFUSES("g.col", "p edge 3 0\nf 1 0\n", "not a color"),
      REFUSES("g.col", "p edge 3 0\nf 1 1\nf 1 2\n", ":3: 1 was given other colors on line 2"),
      REFUSES("g.col", "p edge 3 0\n", "--color-columns needs", COLUMNS),
  };
  CHECK(samples);
}

static void graph6_and_json(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.g6", "DQc\n", "0 1 2 3 4 / 0-2 0-4 1-3 3-4"),
      READS("g", ">>graph6<<DQc", "0 1 2 3 4 / 0-2 0-4 1-3 3-4"),
      READS("g", ":Fa@x^\n", "0 1 2 3 4 5 6 / 0-1 0-2 1-2 5-6"),
      REFUSES("g", "DQc\nDQc\n", ":2: a second graph"),
      REFUSES("g.g6", "DQ\n", "length"),
      REFUSES("g.s6", ":~~~~~~~~\n", "over the limit"),
      READS("g",
            "{\"nodes\": [{\"id\": 3}, {\"id\": 1}, {\"id\": 2}],\n"
            "\"edges\": [{\"source\": 1, \"target\": 2}, {\"source\": 3, \"target\": 2, \"weight\": 1}]}",
            PATH, .says = "weights"),
      READS("g.json",
            "{\"nodes\": [{\"name\": \"a\"}, {\"name\": \"b\"}], \"links\": [{\"source\": 0, \"target\": 1}]}",
            "a b / a-b"),
      READS("g.json", "{\"nodes\": [{\"id\": [0, 1]}], \"links\": []}", "[0, 1] /"),
      READS("g.json", "{\"1\": [2], \"2\": [1, 3], \"3\": []}", PATH),
      REFUSES("g.json", "{\"nodes\": [\"1\", \"0\"], \"links\": [[0, 1]]}", "ids or their positions"),
      REFUSES("g.json", "{\"source\": [1, 2], \"target\": [2, 3]}", "no option reads this JSON"),
      REFUSES("g.json", "{\"nodes\": [{\"id\": 5}], \"links\": [{\"source\": 5, \"target\": 0}]}",
              "not among the nodes"),
      REFUSES("g.json", "{\"nodes\": [{\"id\": 1}, {\"id\": 1}], \"links\": []}", "two nodes"),
      REFUSES("g.json", "{\n\"nodes\": [", ": not valid JSON"),
  };
  CHECK(samples);
}

#define BANNER "%%MatrixMarket matrix "

static void sparse_matrices(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.mtx", BANNER "coordinate real general\n%\n3 3 3\n1 1 5\n1 2 0\n3 2 -1e3\n", PATH),
      READS("g", BANNER "array real symmetric\n3 3\n1\n2\n0\n1\n3\n1\n", PATH),
      REFUSES("g.mtx", "3 3 2\n1 2\n", "cut short"),
      REFUSES("g.mtx", "3 3 1\n0 1\n", ":2: row 0 is outside"),
      REFUSES("g.mtx", "2 3 0\n", "--color-columns"),
      READS("g.graph", "% c\n4 1\n3\n\n1\n", "1 2 3 4 / 1-3"),
      READS("g.graph", "3 2 11\n5 2 7\n5 1 7 3 8\n5 2 8\n", PATH, .says = "vertex and edge weights"),
      REFUSES("g.graph", "3 2\n\n2\n1 3\n2\n", "a blank line counts"),
      REFUSES("g.graph", "3 2\n2\n1 3\n", "only one of their two"),
      REFUSES("g.graph", "50000000 0\n", "cut short"),
  };
  CHECK(samples);
}

static void columns_of_matrices(void **state) {
  (void)state;
  static const char *const expected = "1 2 3 r1 r2 / 1-r1 2-r1 2-r2 3-r2";
  const sample samples[] = {
      READS("g.mtx", "2 3 4\n1 1\n1 2\n2 2\n2 3\n", expected, COLUMNS),
      READS("g.csv", "ann,2\nann,1\nbo,3\nbo,2\n", expected, COLUMNS),
      READS("g.csv", "exam,student\n1,ann\n2,ann\n2,bo\n3,bo\n", expected, .says = "header", COLUMNS),
      READS("g", "1 1 0\n0 1 1\n", expected, .options = {.format = FORMAT_MATRIX, .color_columns = true}),
      READS("g", "2 1\n3 2\n", expected, .options = {.format = FORMAT_GROUPS, .color_columns = true}),
      READS("g.mtx", BANNER "coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n", "1 2 r1 r2 / 1-r1 1-r2 2-r1", COLUMNS),
  };
  CHECK(samples);
}

#define GRAPHML(keys, body) "<graphml>" keys "\n<graph>\n" body "\n</graph></graphml>\n"
#define LABEL_KEY "<key id='k' for='node' attr.name='label' attr.type='string'/>"
#define LABELED(id, label) "<node id='" id "'><data key='k'>" label "</data></node>"

static void markup(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.xml", GRAPHML("", "<node id='a&amp;'/><node id='b'/><edge source='b' target='a&amp;'/>"), "a& b / a&-b"),
      READS("g.graphml", GRAPHML(LABEL_KEY, LABELED("n0", "a") LABELED("n1", "b")), "a b /", .says = "by their labels"),
      READS("g.graphml", GRAPHML(LABEL_KEY, LABELED("n0", "a") LABELED("n1", "a")), "n0 n1 /", .says = "by their ids"),
      REFUSES("g.graphml", GRAPHML("", "<node id='a'><graph><node id='b'/></graph></node>"), "more than one <graph>"),
      REFUSES("g.graphml", GRAPHML("", "<hyperedge></hyperedge>"), "hyperedges"),
      REFUSES("g.graphml", "<graphml><graph><node id='a'/>", "g.graphml:1: "),
      READS("g.gml", "graph [\nnode [ id 5 ]\nnode [ id 9 ]\nedge [ source 9 target 5 ]\n]\n", "5 9 / 5-9"),
      READS("g", "graph [\nnode [ id 0 label \"Zo&#235; &#34;&#8364;&#128512;\" ]\n]\n", "Zoë \"€😀 /",
            .says = "by their labels"),
      REFUSES("g.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]\n", "g.gml:3: "),
      READS("g.net", "*Vertices 3\n1 \"a\" 0.1 0.2 box\n2 b\n3 \"c\"\n*Arcs\n1 2 1 c Red\n*Edgeslist\n3 2\n",
            NAMED_PATH),
      READS("g", "*Network n\n*vertices 3\n*Matrix\n0 1 0\n0 0 2\n0 0 0\n", PATH, .says = "edge weights"),
      READS("g.net", "*Vertices 3\n1 a\n2 a\n*Edges\n1 2\n2 3\n", PATH, .says = "two vertices have the label 'a'"),
      REFUSES("g.net", "*Vertices 2\n*Edges\n1 3\n", ":3: vertex 3 is outside"),
  };
  CHECK(samples);
}

static void binary_dimacs(void **state) {
  (void)state;
  static const char whole[] = "11\np edge 3 2\n\x00\x80\x40\n";
  enum { SIZE = sizeof whole - 2 };
  for (size_t size = 1; size <= SIZE + 1; size++) {
    gcolor_graph *graph = NULL;
    const gcolor_status status = gcolor_graph_read(test_binary_file("g.col.b", whole, size), NULL, &graph, NULL);
    assert_int_equal(status, size == SIZE ? GCOLOR_OK : GCOLOR_BAD_INPUT);
    if (graph) assert_string_equal(test_describe_graph(graph), PATH);
    gcolor_graph_destroy(graph);
  }
}

/* The comment's length slides a CRLF across the end of the reader's buffer, where it must stay one line end. */
static void line_ends_may_straddle_a_buffer(void **state) {
  (void)state;
  enum { BUFFER = 1 << 15 };
  static char text[BUFFER + 64];
  for (int length = BUFFER - 16; length <= BUFFER; length++) {
    (void)snprintf(text, sizeof text, "%%%*s\r\n3 2\r\n2\r\n1 3\r\n2\r\n", length, "");
    test_check_sample(&(sample)READS("g.graph", text, PATH));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dimacs),
      cmocka_unit_test(graph6_and_json),
      cmocka_unit_test(sparse_matrices),
      cmocka_unit_test(columns_of_matrices),
      cmocka_unit_test(markup),
      cmocka_unit_test(binary_dimacs),
      cmocka_unit_test(line_ends_may_straddle_a_buffer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
