/* Chooses the panels, and puts the frame and the headline around them. */
#include "output/picture/picture.h"

#include "output/picture/canvas.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
  char main[96], detail[160];
} headline;

static headline describe(const result_view *view) {
  const gcolor_result *result = view->result;
  const int32_t count = view->timetable ? result->slots : result->colors;
  const bool are_exams = view->timetable && view->timetable->enrollments;
  headline made;
  (void)snprintf(made.main, sizeof made.main, "%s %s in %s %s%s", format_count(result->items).text,
                 are_exams ? (result->items == 1 ? "exam" : "exams") : item_noun(view->items, result->items),
                 format_count(count).text, view->timetable ? "slot" : "color", plural(count));
  if (view->timetable && result->clashes == 0)
    (void)snprintf(made.detail, sizeof made.detail, "No clashes.");
  else if (view->timetable)
    (void)snprintf(made.detail, sizeof made.detail, "Clashes of weight %s remain%s.",
                   format_count(result->clashes).text,
                   result->clashes == result->clash_bound ? ", and no timetable has less" : "");
  else if (gcolor_result_is_optimal(result))
    (void)snprintf(made.detail, sizeof made.detail, "Proven optimal.");
  else
    (void)snprintf(made.detail, sizeof made.detail, "Not proven optimal: at least %s are needed.",
                   format_count(result->lower_bound).text);
  return made;
}

static bool draw_coloring(canvas *c) {
  enum { LOW_CHART = 56, HIGH_CHART = 220 };
  const result_view *view = c->view;
  if (view->result->items == 0) return true;
  if (suits_slots(view)) return draw_slots(c);
  if (view->items->graph->columns || view->options->star) return draw_pattern(c) && draw_class_sizes(c, LOW_CHART);
  return suits_network(view) ? draw_network(c) && draw_class_sizes(c, LOW_CHART) : draw_class_sizes(c, HIGH_CHART);
}

static bool draw_panels(canvas *c, const headline *words, bool with_history) {
  put_label(c, MARGIN, MARGIN + 14, "font-size=\"20\" font-weight=\"bold\"", "%s", words->main);
  put_label(c, MARGIN, MARGIN + 36, "font-size=\"14\" fill=\"" FAINT_INK "\"", "%s", words->detail);
  c->bottom = MARGIN + 48;
  if (!draw_coloring(c)) return false;
  if (with_history) draw_history(c);
  return !ferror(c->stream);
}

/* The styles are attributes, so that they leave alone a notebook or a page that the picture is put into. */
static void put_frame(FILE *stream, const headline *words, bool is_page, const char *panels, int height) {
  if (is_page)
    (void)fprintf(stream,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
                  "content=\"width=device-width, initial-scale=1\">\n<title>%s</title>\n"
                  "<main style=\"max-width:900px;margin:auto\">\n",
                  words->main);
  (void)fprintf(stream, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" ", CANVAS_WIDTH, height);
  if (!is_page) (void)fprintf(stream, "width=\"%d\" height=\"%d\" ", CANVAS_WIDTH, height);
  (void)fprintf(stream,
                "role=\"img\" aria-label=\"%s. %s\" font-family=\"system-ui, sans-serif\" font-size=\"11\" fill=\"" INK
                "\">\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n%s</svg>\n%s",
                words->main, words->detail, CANVAS_WIDTH, height, panels, is_page ? "</main>\n</html>\n" : "");
}

/* The panels are drawn first, since the frame states their height. */
bool draw_picture(FILE *stream, const picture *subject) {
  char *panels = NULL;
  size_t length = 0;
  const headline words = describe(subject->view);
  canvas c = {open_memstream(&panels, &length), subject->view, 0};
  bool is_drawn = c.stream && draw_panels(&c, &words, subject->is_page);
  is_drawn = c.stream && fclose(c.stream) == 0 && is_drawn && panels;
  if (is_drawn) put_frame(stream, &words, subject->is_page, panels, c.bottom + MARGIN);
  free(panels);
  if (!is_drawn) errno = ENOMEM;
  return is_drawn;
}
