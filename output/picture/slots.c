/* A timetable as a bar for each slot, made of its items and as long as its load. */
#include "base/arrays.h"
#include "output/picture/canvas.h"
#include "solver/problem/timetable.h"
#include "solver/verify.h"

enum { MOST_DRAWN_SLOTS = 200, MOST_DRAWN_ITEMS = 3000, BAR_LEFT = MARGIN + 56, BAR_WIDTH = INNER_WIDTH - 56 - 64 };

typedef struct {
  int top, pitch;
  int64_t longest; /* the load that fills BAR_WIDTH */
} slot_chart;

bool suits_slots(const result_view *view) { return view->timetable && view->result->slots <= MOST_DRAWN_SLOTS; }

static int x_of(const slot_chart *chart, int64_t load) { return BAR_LEFT + (int)(load * BAR_WIDTH / chart->longest); }

static void draw_item(const canvas *c, const slot_chart *chart, int32_t item, int64_t start, bool has_clash) {
  const int32_t slot = c->view->result->coloring[item];
  const int x = x_of(chart, start), y = chart->top + (slot - 1) * chart->pitch;
  const int width = x_of(chart, start + item_size(c->view->timetable, item)) - x;
  const int letters = (width - 4) / LETTER_WIDTH;
  put(c->stream, "<g>");
  put_item_title(c, item);
  (void)fprintf(c->stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"#fff\"/>", x, y,
                width, chart->pitch - 3, paint_of(slot, false).text);
  if (has_clash)
    (void)fprintf(c->stream, "<path d=\"M%d %dh%d\" stroke=\"" INK "\" stroke-width=\"4\"/>", x + 1,
                  y + chart->pitch - 5, larger(width - 2, 2));
  if (letters >= 4 || (!c->view->items->ends && letters >= count_letters(c, item))) {
    (void)fprintf(c->stream, "<text x=\"%d\" y=\"%d\">", x + 3, y + chart->pitch / 2 + 2);
    put_item_name(c, item, letters);
    put(c->stream, "</text>");
  }
  put(c->stream, "</g>\n");
}

static bool draw_items(const canvas *c, const slot_chart *chart) {
  const gcolor_result *result = c->view->result;
  int64_t filled[MOST_DRAWN_SLOTS] = {0};
  bool has_clash[MOST_DRAWN_ITEMS] = {false};
  clash_list clashes = {0};
  const bool is_listed =
      !result->clashes || list_clashes(c->view->timetable, result->coloring, 1 << 20, &clashes, NULL) == GCOLOR_OK;
  for (int32_t i = 0; is_listed && i < clashes.listed; i++)
    has_clash[clashes.heaviest[i].items[0]] = has_clash[clashes.heaviest[i].items[1]] = true;
  free(clashes.heaviest);
  for (int32_t item = 0; item < result->items; item++) {
    draw_item(c, chart, item, filled[result->coloring[item] - 1], has_clash[item]);
    filled[result->coloring[item] - 1] += item_size(c->view->timetable, item);
  }
  return is_listed;
}

bool draw_slots(canvas *c) {
  const gcolor_result *result = c->view->result;
  const bool has_items = result->items <= MOST_DRAWN_ITEMS;
  const int64_t capacity = c->view->options->capacity;
  slot_chart chart = {c->bottom + LINE_HEIGHT + 6, result->slots <= 40 ? 26 : 18, 1};
  for (int32_t slot = 0; slot < result->slots; slot++)
    if (result->loads[slot] > chart.longest) chart.longest = result->loads[slot];
  /* A capacity far beyond the loads would squeeze them. */
  const bool shows_capacity = capacity > 0 && capacity <= 2 * chart.longest;
  if (shows_capacity && capacity > chart.longest) chart.longest = capacity;
  put_label(c, CANVAS_WIDTH - MARGIN, chart.top - 8, "text-anchor=\"end\" fill=\"" FAINT_INK "\"", "load");
  for (int32_t slot = 0; slot < result->slots; slot++) {
    const int y = chart.top + slot * chart.pitch, baseline = y + chart.pitch / 2 + 2;
    put_label(c, MARGIN, baseline, "", "slot %d", shown_color(c, slot + 1));
    put_label(c, CANVAS_WIDTH - MARGIN, baseline, "text-anchor=\"end\"", "%s", format_count(result->loads[slot]).text);
    (void)fprintf(c->stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", BAR_LEFT, y,
                  x_of(&chart, result->loads[slot]) - BAR_LEFT, chart.pitch - 3, paint_of(slot + 1, false).text);
  }
  c->bottom = chart.top + result->slots * chart.pitch;
  if (has_items && !draw_items(c, &chart)) return false;
  if (shows_capacity) {
    (void)fprintf(c->stream, "<path d=\"M%d %dV%d\" stroke=\"" INK "\" stroke-dasharray=\"4 3\"/>\n",
                  x_of(&chart, capacity), chart.top - 4, c->bottom);
    put_label(c, x_of(&chart, capacity), chart.top - 8, "text-anchor=\"end\"", "capacity %s",
              format_count(capacity).text);
  }
  if (has_items && result->clashes)
    put_label(c, BAR_LEFT, c->bottom += LINE_HEIGHT, "", "A black line marks what clashes within its slot.");
  return true;
}
