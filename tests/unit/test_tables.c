/* The rules of the formats that are tables, case by case: edge lists, adjacency lists, groups and dense matrices. */
#include "tests/support/samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define GROUPS .options = {.format = FORMAT_GROUPS}
#define MATRIX .options = {.format = FORMAT_MATRIX}

static void edge_lists(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.txt", "# ids\n30 10\n% more\n20\t10 # last\n", "10 20 30 / 10-20 10-30"),
      READS("g.txt", "1 2\n2 3\n", PATH),
      READS("g.txt", "1 2 0,5\n2 3 1,5\n", PATH, .says = "first two of 3 columns"),
      READS("g.edges", "a b {}\nb c {'w': 1, 'k': 'x'}\n", NAMED_PATH),
      READS("g.edges", "a b {'weight': 2}\nb c {}\n", NAMED_PATH, .says = "ignored the edge weights"),
      READS("g.csv", "a , b,\n,,\n\"b\",\tc,\n", NAMED_PATH),
      READS("g.csv", "sep=|\na|b\nb|c\n", NAMED_PATH),
      READS("g.csv", "Lind, Eva;Noor\n", "Lind, Eva Noor / Lind, Eva-Noor"),
      READS("g.tsv", "Lab 1\tLab 2\n", "Lab 1 Lab 2 / Lab 1-Lab 2"),
      READS("g.csv", "\"a\n1 2\n\"\"b\"\"\",5\" nail\n", "a\n1 2\n\"b\" 5\" nail / a\n1 2\n\"b\"-5\" nail"),
      READS("g.csv", "7,07\n", "7 07 / 7-07", .says = "'7' and '07'"),
      READS("g.csv", "Lab 1,x\nLAB\u00A01,x\n", "Lab 1 x LAB\u00A01 / Lab 1-x x-LAB\u00A01", .says = "spelled"),
      READS("g.csv", "Zoe\u0308 van Dijk,x\nZo\u00EB van\u2009Dijk,y\n",
            "Zoe\u0308 van Dijk x y / Zoe\u0308 van Dijk-x Zoe\u0308 van Dijk-y"),
      READS("g.csv", "a\u00A0b,x\na b\u3000,y\n", "a\u00A0b x y / a\u00A0b-x a\u00A0b-y"),
      READS("g.csv", "1,2\n2,NaN\n", "1 2 NaN / 1-2 2-NaN", .says = "'NaN' is not"),
      READS("g.txt", "(0,0) (0,1)\n", "(0,0) (0,1) / (0,0)-(0,1)"),
      READS("g.csv", "a,b\n#ai,b\nb,c\n#N/A,c\n", NAMED_PATH, .says = ":2: skipped this line as a comment (2 in all)"),
      READS("g.csv", "#from,to\na,b\n# so far, so good\n#end\nb,c\n", NAMED_PATH),
      READS("g.txt", "a b\n%x a\nb c\n", NAMED_PATH, .says = ":2: skipped this line", GROUPS),
      REFUSES("g.txt", "a -> b\nb -> c\n", "between the ends; give --ends 1,3"),
      REFUSES("g.txt", "1: 2\n2: 1 3\n", "':' and its neighbors; give --format adjacency"),
      REFUSES("g.txt", "[1, 2]\n[2, 3]\n", "in brackets"),
      READS("g.txt", "a: b\n", "a: b / a:-b", .options = {.format = FORMAT_EDGES}),
      READS("g.csv", "[a],[b]\n", "[a] [b] / [a]-[b]"),
      REFUSES("g.txt", "(0, 0) (0, 1) {}\n", "needs double quotes"),
      REFUSES("g.txt", "a b c\nb d\n", "line 2 has 2 fields and line 1 has 3"),
      REFUSES("g.csv", "a,b,c\nb,d,\n", "--format groups"),
      REFUSES("g.txt", "0 1 0\n1 0 1\n0 1 0\n", "--format matrix"),
      REFUSES("g.csv", ",a,b\na,0,1\nb,1,0\n", "--format matrix"),
      REFUSES("g.csv", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "--format matrix"),
      REFUSES("g.csv", "Exam,a,b\na,-,x\nb,x,-\n", "--format matrix"),
      REFUSES("g.csv", "FALSE,TRUE,FALSE\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n", "--format matrix"),
      READS("g.txt", "1 2 9\n2 3 9\n3 2 9\n", PATH, .says = "weights", .options = {.format = FORMAT_EDGES}),
      REFUSES("g.csv", "a,b\n\"c,d\ne,f\n", ":2: a quote is never closed"),
      REFUSES("g.csv", "\"a\"b\",c\n", "written twice"),
      REFUSES("g.csv", "a,Zo\xEB\n", "UTF-8"),
      REFUSES("g.csv", "# nothing\n", "no edges"),
      REFUSES("g.dot", "a -- b\n", "DOT, which no option reads"),
  };
  CHECK(samples);
}

static void headers(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.csv", "Source,Target\na,b\nSource,Target\nb,c\n", NAMED_PATH, .says = "'Source' and 'Target'"),
      READS("g.csv", "id,To,From,note\n1,b,a,\n2,c,b,x\n", NAMED_PATH, .says = "'From' and 'To'"),
      READS("g.csv", "My clashes,\n,\nfrom,to\na,b\nb,c\n", NAMED_PATH, .says = "title 'My clashes'"),
      READS("g.csv", "left,right\n1,2\n2,3\n", PATH, .says = "--header no"),
      READS("g.csv", ",left,right\n0,1,2\n1,2,3\n2,3,2\n3,2,1\n", PATH, .says = "'left' and 'right'"),
      READS("g.csv", "Exam 1,Exam 2\na,b\nb,c\n", NAMED_PATH, .says = "header"),
      READS("g.csv", "id,u,v\n7,1,2\n8,2,3\n9,3,2\n6,2,1\n", PATH, .says = "'u' and 'v'"),
      READS("g.csv", "id,exam1,exam2\n1,a,b\n2,b,c\n", NAMED_PATH, .says = "'exam1' and 'exam2'"),
      REFUSES("g.csv", "student,exam1,exam2\nann,a,b\nbo,b,c\n", "--format adjacency",
              .options = {.color_columns = true}),
      REFUSES("g.csv", "exam_a,exam_b\na,b\nb,c\nc,a\nc,d\n", "as a graph",
              .options = {.color_columns = true, .slots = 2}),
      REFUSES("g.txt", "1. Ann, Bo\n2. Bo, Cy\n3. Cy, Ann\n", "bullets or numbers"),
      REFUSES("g.txt", "\u2022 Ann Lind, Bo Ek\n\u2022 Bo Ek, Cy\n", "bullets or numbers"),
      REFUSES("g.adjlist", "- a: b, c\n- b: a, c\n- c: a, b\n", "bullets or numbers"),
      READS("g.csv", "1. FC A,1. FC B\n1. FC B,C\n", "1. FC A 1. FC B C / 1. FC A-1. FC B 1. FC B-C"),
      READS("g.csv", "1. FC A,FC B\n1. FC C,FC B\n", "1. FC A FC B 1. FC C / 1. FC A-FC B FC B-1. FC C"),
      REFUSES("g.yaml", "a:\n  - b\n  - c\nb:\n  - c\n", "YAML"),
      READS("g.adjlist", "a = b\nb = a, c\nc = b\n", NAMED_PATH),
      REFUSES("g.csv", "exam1,exam2,exam3\na,b,c\nb,c,d\n", "--format groups"),
      READS("g.csv", "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", NAMED_PATH, .says = "'V1' and 'V2'"),
      READS("g.csv", "V1,V2,V3\na,b,9\nb,c,9\nc,b,9\nb,a,9\n", NAMED_PATH, .says = "'V1' and 'V2'"),
      READS("g.csv", ",0,1\n0,a,b\n1,b,c\n", NAMED_PATH, .says = "'0' and '1'"),
      REFUSES("g.csv", ",0,1\n0,0,1\n1,1,0\n", "--format matrix"),
      READS("g.csv", "Von;Nach;Gewicht\na;b;1,5\nb;c;2\n", NAMED_PATH, .says = "'Von' and 'Nach'"),
      READS("g.csv", "a,b,NA\nb,c,2\n", NAMED_PATH, .says = "first two of 3 columns"),
      READS("g.csv", "student,exam\na,b\n", "a b / a-b", .says = "--color-columns"),
      READS("g.csv", "City1,City2\na,b\nb,c\nc,b\n", NAMED_PATH, .says = "header"),
      READS("g.csv", "v1,v2\nv2,v3\n", "v1 v2 v3 / v1-v2 v2-v3"),
      READS("g.csv", "n1,n2\nn2,n3\n", "n1 n2 n3 / n1-n2 n2-n3"),
      READS("g.csv", "node1,node2\nnode3,node4\n", "node1 node2 node3 node4 / node1-node2 node3-node4"),
      READS("g.csv", "x,y\na,b\nb,c\n", "x y a b c / x-y a-b b-c", .says = "--header yes"),
      READS("g.csv", "x,y\na,b\nb,c\n", NAMED_PATH, .says = "header", .options = {.header = HEADER_YES}),
      READS("g.csv", "from,to\nto,c\n", "from to c / from-to to-c", .options = {.header = HEADER_NO}),
      READS("g.txt", "4 3\n1 2\n2 3\n1 4\n", "1 2 3 4 / 1-2 1-4 2-3 3-4", .says = "counts of vertices and edges"),
      REFUSES("g.csv", "source,target\nLind, Eva,Noor\n", "needs double quotes"),
  };
  CHECK(samples);
}

#define ENDS(...) .options = {.ends = __VA_ARGS__}

static void ends_and_encodings(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.csv", "x,Left Side,y,\"Right, too\"\n0,a,0,b\n0,b,0,c\n", NAMED_PATH, .says = "header",
            ENDS("left side,Right, too")),
      READS("g.csv", "p,q\na,b\np,q\nb,c\n", NAMED_PATH, .says = "header", ENDS("p,2")),
      READS("g.csv", ",0,1\n5,a,b\n6,b,c\n", NAMED_PATH, .says = "header", ENDS("0,1")),
      READS("g.txt", "a b 1\nb c\nd\n", "a b c d / a-b b-c", .says = ":3: this row has no second end", ENDS("1,2")),
      REFUSES("g.csv", "p,q\na,b\n", "lacks a column of --ends p,r", ENDS("p,r")),
      REFUSES("g.csv", "a,b\n", "line 1: [a] [b]", ENDS("1,3")),
      REFUSES("g.col", "p edge 1 0\n", "--ends needs", ENDS("1,2")),
  };
  CHECK(samples);
  static const char wide[] = "\xFF\xFEZ\0o\0\xEB\0\t\0x\0\r\0\n\0";
  const sample encoded[] = {READS("g.csv", "Zo\xEB,\x80\n", "Zoë € / Zoë-€", .options = {.encoding = "cp1252"}),
                            REFUSES("g.csv", "a,b\nc,\x81\n", "byte 7 is not valid", .options = {.encoding = "cp1252"}),
                            REFUSES("g.csv", "a,\xC3", "byte 3 is not valid", .options = {.encoding = "utf-8"})};
  for (size_t i = 0; i < sizeof encoded / sizeof *encoded; i++) test_check_sample(&encoded[i]);
  gcolor_graph *graph = NULL;
  const char *path = test_binary_file("g.txt", wide, sizeof wide - 1);
  assert_int_equal(gcolor_graph_read(path, &(gcolor_options){.encoding = "klingon"}, &graph, NULL), GCOLOR_BAD_OPTION);
  assert_int_equal(gcolor_graph_read(path, &(gcolor_options){.encoding = "utf-16"}, &graph, NULL), GCOLOR_OK);
  assert_string_equal(test_describe_graph(graph), "Zoë x / Zoë-x");
  gcolor_graph_destroy(graph);
}

static void lines_of_counts(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g", "4 2\n0 1\n1 2\n", "0 1 2 3 / 0-1 1-2", .says = "count of vertices and edges"),
      READS("g", "4 2\n0 1\n1 2\n", "0 1 2 4 / 0-1 1-2 2-4", .options = {.header = HEADER_NO}),
      READS("g", "4 3\n1 2\n2 3\n1 4\n", "1 2 3 4 / 1-2 1-4 2-3", .says = "count", .options = {.header = HEADER_YES}),
      READS("g", "3 3 2\n1 2\n2 3\n", PATH, .says = "count of vertices and edges"),
      READS("g", "2\n10 20\n20 30\n", "10 20 30 / 10-20 20-30", .says = "count of edges"),
      READS("g", "5 3\n1 2\n2 1\n2 3\n3 2\n1 2\n", PATH, .says = "count of vertices and edges"),
      READS("g", "4,2\nsource,target\n1,2\n2,3\n", "1 2 3 4 / 1-2 2-3", .says = "count of vertices and edges"),
      READS("g.gr", "p tw 2 0\n", "1 2 /"),
      READS("g", "3 9\n1 2\n2 3\n", "1 2 3 9 / 1-2 2-3 3-9"),
      READS("g.gr", "c a, b\np tw 4 2\n1 2\nc more\n2 3\n", "1 2 3 4 / 1-2 2-3"),
      REFUSES("g.gr", "p tw 3 3\n1 2\n2 3\n", ":1: 3 edges are declared"),
      REFUSES("g.gr", "p tw 2 2\n1 2\n2 3\n", "name more"),
      REFUSES("g.gr", "p tw 50000001 1\n1 2\n", "over the limit"),
      REFUSES("g", "4 6\n0 1\n0 2\n0 3\n1 2\n1 3\n", "cut short"),
  };
  CHECK(samples);
}

static void tables_that_only_look_doubtful(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g", "s|a s|b\ns|b s|c\n", "s|a s|b s|c / s|a-s|b s|b-s|c"),
      READS("g", "a,b,x|y\nb,c,y|z\n", NAMED_PATH, .says = "first two"),
      READS("g", "sp|1,tr|5\nsp|2,tr|5\n", "sp|1 tr|5 sp|2 / sp|1-tr|5 tr|5-sp|2"),
      READS("g", "Ohio State,Penn State\nIowa,Utah\n",
            "Ohio State Penn State Iowa Utah / Ohio State-Penn State Iowa-Utah"),
      READS("g", "ZA,BW\nAO,NA\n", "ZA BW AO NA / ZA-BW AO-NA", .says = "'NA' may stand for a missing value"),
      READS("g", "name,neighbor\na,b\nname,neighbor\nb,c\n", NAMED_PATH, .says = "header"),
      READS("g", "source,target,edge_cost\na,b,1\nb,c,2\n", NAMED_PATH, .says = "ignored the edge weights"),
      REFUSES("g", "person1,person2,from,to\na,b,1990,1991\nb,c,1990,1992\n", "give --ends 1,2"),
      REFUSES("g", "GEOID,NAME\n7,a\n8,b\n", "a table of vertices"),
      REFUSES("g", "p q\n--- ---\na b\n", "lines of dashes"),
      REFUSES("g", "edge(0, 1).\nedge(1, 2).\n", "in brackets"),
      REFUSES("g", "10,20,30\n0,1,1\n1,0,1\n1,1,0\n", "--format matrix --header yes"),
      READS("g", "a,b\nb,c\nc,d e\n", "a b c d e / a-b b-c c-d e"),
      READS("g", "a | b\nb | c\n", NAMED_PATH),
      READS("g", "go:1 a\ngo:2 a\n", "go:1 a go:2 / go:1-a a-go:2"),
      READS("g", "\"a, x\",\"b, x\"\n\"b, x\",\"c, x\"\n", "a, x b, x c, x / a, x-b, x b, x-c, x"),
      READS("g", "source,target\nZA,NA\nZA,BW\n", "ZA NA BW / ZA-NA ZA-BW", .says = "header"),
      READS("g", "source,target\na,b\nc,NA\n", "a b c / a-b", .says = ":3: this row has no second end"),
      READS("g", "1 2 3\n2 3 1\n3 4 2\n4 5 1\n", "1 2 3 4 5 / 1-2 2-3 3-4 4-5", .says = "weights"),
      READS("g", "% bip\n1 3\n2 3\n", "1 2 3 / 1-3 2-3"),
      READS("g", "\"a\",\"b\"\n\"b \",\"c\"\n", NAMED_PATH, .says = ":2: dropped the spaces at the ends of \"b \""),
      REFUSES("g", "Clashes,\na,b\nb,c\n", "--header no if it is a vertex"),
      REFUSES("g", "source,target\n1,2\n2,3\n,4\n", ":4: field 1 is empty"),
      REFUSES("g", "1 a\n2 b\n#\n1 2\n", "TGF"),
      REFUSES("g", "1 0.5 3.5\n2 1.5 3.5\n3 2.5 4.0\n4 0.1 7.5\n", "measurements"),
      REFUSES("g", "digraph g {\na -> b\n}\n", "DOT"),
      REFUSES("g", "<?xml version='1.0'?>\n<gexf>\n", "GEXF"),
  };
  CHECK(samples);
}

#define ADJACENCY .options = {.format = FORMAT_ADJACENCY}

static void adjacency_lists(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.adjlist", "# from NetworkX\n1 2\n2 3\n3\n4\n", "1 2 3 4 / 1-2 2-3"),
      READS("g", "'b': ['a', 'c'],\n'd': [],\n", "b a c d / b-a b-c", ADJACENCY),
      READS("g", "0 [1, 2]\n1 [0]\n", "0 1 2 / 0-1 0-2", ADJACENCY),
      READS("g", "a;b, c\nb;a\nc;a\nd;None\n", "a b c d / a-b a-c", ADJACENCY),
      READS("g", "a;K, S\nK, S;a, b\nb;\n", "a K, S b / a-K, S K, S-b", ADJACENCY),
      READS("g", "3 2\n1 2\n2 1 3\n3 2\n", PATH, .says = "count of vertices and edges", ADJACENCY),
      READS("g", "4 2\n0 1\n1 2\n", "0 1 2 3 / 0-1 1-2", .says = "count", ADJACENCY),
      READS("g", "a;b, c and d\nb;a\nc;a\nd;a\n", "a b c d / a-b a-c a-d", ADJACENCY),
      READS("g", "a b c\nb a\n", "a b c / a-b a-c", .says = "'c' is a neighbor without a row", ADJACENCY),
      READS("g", "3 2\n1 2\n2 1 3\n", PATH, ADJACENCY),
      READS("g", "student,exam1,exam2\nann,1,2\nbo,2,3\n", "1 2 3 r1 r2 / 1-r1 2-r1 2-r2 3-r2", .says = "header",
            .options = {.format = FORMAT_ADJACENCY, .color_columns = true}),
      REFUSES("g", "{\na: b\nb: a\nc: a\n}\n", "braces", ADJACENCY),
  };
  CHECK(samples);
}

static void groups_and_dense_matrices(void **state) {
  (void)state;
  static const sample samples[] = {
      READS("g.txt", "a b c b\nd\n", "a b c d / a-b a-c b-c", GROUPS),
      READS("g.csv", "Lab 1,,x\nLab 2\nLab 2\n", "Lab 1 x Lab 2 / Lab 1-x", GROUPS),
      READS("g.tsv", "Lab 1\tx\nLab 2\n", "Lab 1 x Lab 2 / Lab 1-x", GROUPS),
      READS("g.csv", "first,second\n1,2\n3,2\n", PATH, .says = "header", GROUPS),
      READS("g.stu", "1 2\n3 2\n", PATH),
      READS("g.txt", "3\n9 1 0\n1 9 .5\n0.0 0 9\n", PATH, MATRIX),
      READS("g.csv", "0,1,0,\n1,0,1,\n0,1,0,\n", PATH, MATRIX),
      READS("g.csv", ",1,0\n1,,1\n0,1,\n", PATH, MATRIX),
      READS("g.csv", ";a;b;c\na;-;x;\nb;;-;0,5\nc;;;-\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.csv", "exam,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.csv", "exam,a,b,c,\na,0,1,0,\nb,1,0,1,\nc,0,1,0,\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.txt", "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.csv", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.csv", "a,0,1,0\nb,1,0,1\nc,0,1,0\n", NAMED_PATH, MATRIX),
      READS("g.csv", ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n", PATH, .says = "names", MATRIX),
      READS("g.csv", ",a,b,c\n1,0,1,0\n2,1,0,1\n3,0,1,0\n", NAMED_PATH, .says = "names", MATRIX),
      READS("g.txt", "3 2\n0 1 0\n1 0 1\n0 1 0\n", PATH, MATRIX),
      REFUSES("g.csv", ",a,b\nb,0,1\na,1,0\n", "row 1 is called 'b'", MATRIX),
      REFUSES("g.txt", "0 1 0\n1 0\n", ":2: this row has 2 cells", MATRIX),
      REFUSES("g.txt", "0 1 0\n1 0 1\n", "--color-columns", MATRIX),
      REFUSES("g.txt", "3\n0 1\n1 0\n", "3 rows are declared", MATRIX),
  };
  CHECK(samples);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(edge_lists),
      cmocka_unit_test(headers),
      cmocka_unit_test(ends_and_encodings),
      cmocka_unit_test(lines_of_counts),
      cmocka_unit_test(tables_that_only_look_doubtful),
      cmocka_unit_test(adjacency_lists),
      cmocka_unit_test(groups_and_dense_matrices),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
