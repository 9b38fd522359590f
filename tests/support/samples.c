#include "tests/support/samples.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void check_text(const sample *s, const char *text) {
  if (!s->graph) {
    gcolor_graph *graph = NULL;
    gcolor_error error;
    if (gcolor_graph_read(test_file(s->file, text), &s->options, &graph, &error) != GCOLOR_BAD_INPUT)
      fail_msg("not refused: %s", text);
    assert_null(graph);
    test_expect_part(error.message, s->file);
    test_expect_part(error.message, s->says);
    return;
  }
  gcolor_graph *graph = test_read_graph(s->file, text, s->options);
  if (strcmp(test_describe_graph(graph), s->graph) != 0) fail_msg("%s\ngave %s", text, test_describe_graph(graph));
  if (s->says) test_expect_part(graph->warnings, s->says);
  if (!s->says && graph->warnings) fail_msg("%s\ngave %s", text, graph->warnings);
  gcolor_graph_destroy(graph);
}

void test_check_sample(const sample *s) { check_text(s, s->text); }

void test_check_samples(const sample *samples, size_t count) {
  static const char *const line_ends[] = {"\n", "\r\n", "\r"};
  for (size_t i = 0; i < 6 * count; i++) {
    char text[2048], *end = stpcpy(text, i % 2 ? "\xEF\xBB\xBF" : "");
    for (const char *c = samples[i / 6].text; *c; c++)
      end = stpcpy(end, *c == '\n' ? line_ends[i % 3] : (const char[]){*c, '\0'});
    check_text(&samples[i / 6], text);
  }
}
