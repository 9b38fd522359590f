/* The sizes of the classes, and the course of the run. */
#include "base/arrays.h"
#include "output/picture/canvas.h"

#include <assert.h>
#include <math.h>

enum { PLOT_LEFT = MARGIN + 56, PLOT_WIDTH = INNER_WIDTH - 56, MOST_BARS = PLOT_WIDTH / 2, WIDEST_BAR = 44 };

static void draw_level(const canvas *c, int y, int64_t value) {
  (void)fprintf(c->stream, "<path d=\"M%d %dh%d\" stroke=\"" RULE "\"/>\n", PLOT_LEFT, y, PLOT_WIDTH);
  put_label(c, PLOT_LEFT - 6, y + 4, "text-anchor=\"end\" fill=\"" FAINT_INK "\"", "%s", format_count(value).text);
}

/* Where there are more classes than bars, each bar is the first class of its stretch. */
static void draw_bars(const canvas *c, const int32_t *colors, const int32_t *sizes, int32_t classes, int height) {
  const int32_t bars = smaller(classes, MOST_BARS), largest = highest_of(sizes, classes);
  const int width = smaller(PLOT_WIDTH, bars * WIDEST_BAR), floor = c->bottom + height;
  const int label_width = LETTER_WIDTH * (int)(log10(c->view->result->colors) + 1) + 8;
  draw_level(c, c->bottom, largest);
  draw_level(c, floor, 0);
  for (int32_t bar = 0, free_from = 0; bar < bars; bar++) {
    const int32_t i = (int32_t)((int64_t)bar * classes / bars);
    assert(0 <= i && i < classes);
    const int32_t shown = shown_color(c, colors[i]);
    const int left = PLOT_LEFT + bar * width / bars, pitch = PLOT_LEFT + (bar + 1) * width / bars - left;
    const int rise = larger(1, (int)((int64_t)sizes[i] * height / largest));
    (void)fprintf(c->stream,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"><title>%s %d: %s %s</title></rect>\n",
                  left, floor - rise, pitch - (width / bars > 3), rise, paint_of(colors[i], false).text, color_noun(c),
                  shown, format_count(sizes[i]).text, item_noun(c->view->items, sizes[i]));
    if (bar < free_from) continue;
    put_label(c, left + pitch / 2, floor + 14, "text-anchor=\"middle\"", "%d", shown);
    free_from = bar + (label_width * bars + width - 1) / width;
  }
}

bool draw_class_sizes(canvas *c, int height) {
  const gcolor_result *result = c->view->result;
  const int32_t items = result->items;
  /* Lists may name any color, so the colors are ranked. */
  int32_t *ranks = new_ints(items), *colors = new_ints(items);
  const int32_t classes = ranks && colors ? rank_values(result->coloring, items, colors, ranks) : 0;
  assert(classes <= items);
  int32_t *sizes = classes > 0 ? new_ints(classes) : NULL;
  const bool has_room = sizes;
  if (has_room) {
    char heading[96];
    for (int32_t item = 0; item < items; item++) sizes[ranks[item]]++;
    (void)snprintf(heading, sizeof heading, "Number of %s with each %s%s", item_noun(c->view->items, 2), color_noun(c),
                   classes > MOST_BARS ? ", for a sample" : "");
    put_heading(c, heading);
    draw_bars(c, colors, sizes, classes, height);
    c->bottom += height + LINE_HEIGHT;
  }
  free(ranks);
  free(colors);
  free(sizes);
  return has_room;
}

enum { HISTORY_HEIGHT = 170, LEGEND_WIDTH = 110 };

/* Most gains come at the very start, so time has a logarithmic axis. */
typedef struct {
  const gcolor_milestone *history;
  int32_t count;
  int first_power, last_power; /* of ten, in seconds */
  int64_t least, most;
  int top;
} history_plot;

typedef enum { COLORS, LOWER_BOUND, CLASHES } series;

static int64_t value_at(const history_plot *plot, int32_t i, series which) {
  const gcolor_milestone *at = plot->history + i;
  return which == CLASHES ? at->clashes : which == COLORS ? at->colors : at->lower_bound;
}

static int x_at(const history_plot *plot, double seconds) {
  const double powers = fmax(log10(fmax(seconds, 1e-9)) - plot->first_power, 0);
  return PLOT_LEFT + (int)((PLOT_WIDTH - LEGEND_WIDTH) * powers / (plot->last_power - plot->first_power));
}

static int y_at(const history_plot *plot, int64_t value) {
  return plot->top + (int)((double)(plot->most - value) * (double)HISTORY_HEIGHT / (double)(plot->most - plot->least));
}

/* `shift` keeps its name clear of the other line's. */
static void draw_series(const canvas *c, const history_plot *plot, series which, int shift) {
  static const char *const names[] = {"colors", "lower bound", "clashes"}, *const inks[] = {"#1d5fbf", "#b45309",
                                                                                            "#c01818"};
  int x = x_at(plot, plot->history[0].seconds), y = y_at(plot, value_at(plot, 0, which));
  (void)fprintf(c->stream, "<g fill=\"%s\"><path fill=\"none\" stroke=\"%s\" stroke-width=\"2\"%s d=\"M%d %d",
                inks[which], inks[which], which == LOWER_BOUND ? " stroke-dasharray=\"6 3\"" : "", x, y);
  for (int32_t i = 1; i < plot->count; i++) {
    if (y_at(plot, value_at(plot, i, which)) == y) continue;
    y = y_at(plot, value_at(plot, i, which));
    (void)fprintf(c->stream, "H%dV%d", x_at(plot, plot->history[i].seconds), y);
  }
  x = x_at(plot, c->view->result->seconds);
  (void)fprintf(c->stream, "H%d\"/><circle cx=\"%d\" cy=\"%d\" r=\"3\"/>\n", x, x, y);
  put_label(c, x + 8, y + shift, "font-weight=\"bold\"", "%s: %s", names[which],
            format_count(value_at(plot, plot->count - 1, which)).text);
  put(c->stream, "</g>\n");
}

static void draw_time_axis(const canvas *c, const history_plot *plot) {
  for (int power = plot->first_power; power <= plot->last_power; power++) {
    const int x = x_at(plot, pow(10, power)), floor = plot->top + HISTORY_HEIGHT;
    const int unit = power < -3 ? -6 : power < 0 ? -3 : 0;
    (void)fprintf(c->stream, "<path d=\"M%d %dV%d\" stroke=\"" RULE "\"/>\n", x, plot->top, floor + 4);
    put_label(c, x, floor + 18, "text-anchor=\"middle\" fill=\"" FAINT_INK "\"", "%s %s",
              format_count(llround(pow(10, power - unit))).text,
              unit == -6   ? "&#181;s"
              : unit == -3 ? "ms"
                           : "s");
  }
}

void draw_history(canvas *c) {
  const gcolor_result *result = c->view->result;
  const bool is_timetable = c->view->timetable;
  history_plot plot = {0};
  plot.history = gcolor_result_history(result, &plot.count);
  if (plot.count == 0) return;
  plot.first_power = (int)floor(log10(fmax(plot.history[0].seconds, 1e-6)));
  plot.last_power = larger(plot.first_power + 1, (int)ceil(log10(fmax(result->seconds, 1e-6))));
  for (int32_t i = 0; i < plot.count; i++) {
    const int64_t value = value_at(&plot, i, is_timetable ? CLASHES : COLORS);
    if (value > plot.most) plot.most = value;
  }
  plot.least = is_timetable ? 0 : plot.history[0].lower_bound - 1;
  plot.most += plot.most == plot.least;
  put_heading(c, is_timetable ? "Weight of the clashes over time" : "Colors and lower bound over time");
  plot.top = c->bottom + 8;
  draw_level(c, plot.top, plot.most);
  draw_level(c, plot.top + HISTORY_HEIGHT, plot.least);
  draw_time_axis(c, &plot);
  draw_series(c, &plot, is_timetable ? CLASHES : COLORS, -5);
  if (!is_timetable) draw_series(c, &plot, LOWER_BOUND, 13);
  c->bottom = plot.top + HISTORY_HEIGHT + 20;
}
