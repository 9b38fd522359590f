#include "cli/report/timetable.h"

#include "base/arrays.h"
#include "cli/input.h"
#include "output/units.h"

enum { LOADS_SHOWN = 200, LOADS_ON_A_LINE = 10 };

void print_clashes(report_page page, const item_list *items, const int32_t *colors, const clash_list *clashes) {
  (void)fprintf(page.stream, "%sclashes: %s pair%s, of weight %s in all\n", page.margin,
                format_count(clashes->pairs).text, plural(clashes->pairs), format_count(clashes->weight).text);
  for (int32_t i = 0; i < clashes->listed; i++) {
    const clash *pair = &clashes->heaviest[i];
    (void)fprintf(page.stream, "%s  %s %s and %s share slot %d, with weight %s\n", page.margin, item_noun(items, 2),
                  label_of_item(items, pair->items[0]).text, label_of_item(items, pair->items[1]).text,
                  colors[pair->items[0]], format_count(pair->weight).text);
  }
  if (clashes->pairs > clashes->listed)
    (void)fprintf(page.stream, "%s  and %s more, none heavier\n", page.margin,
                  format_count(clashes->pairs - clashes->listed).text);
}

static void print_load_table(report_page page, const int64_t *loads, int32_t shown, int load_width) {
  const int slot_width = snprintf(NULL, 0, "%d", shown);
  for (int32_t first = 0; first < shown; first += LOADS_ON_A_LINE) {
    const int32_t end = smaller(first + LOADS_ON_A_LINE, shown);
    (void)fprintf(page.stream, "%s  slots %*d to %*d:", page.margin, slot_width, first + 1, slot_width, end);
    for (int32_t slot = first; slot < end; slot++)
      (void)fprintf(page.stream, "  %*s", load_width, format_count(loads[slot]).text);
    (void)fputc('\n', page.stream);
  }
}

void print_loads(report_page page, const int64_t *loads, int32_t slots, int64_t capacity) {
  int64_t emptiest = loads[0], fullest = loads[0];
  for (int32_t slot = 1; slot < slots; slot++) {
    if (loads[slot] < emptiest) emptiest = loads[slot];
    if (loads[slot] > fullest) fullest = loads[slot];
  }
  (void)fprintf(page.stream, "%sloads: ", page.margin);
  if (emptiest == fullest)
    (void)fprintf(page.stream, "%s in every slot", format_count(fullest).text);
  else
    (void)fprintf(page.stream, "from %s to %s", format_count(emptiest).text, format_count(fullest).text);
  if (capacity) (void)fprintf(page.stream, ", with a capacity of %s", format_count(capacity).text);
  (void)fputc('\n', page.stream);
  if (emptiest == fullest) return;
  print_load_table(page, loads, smaller(slots, LOADS_SHOWN), (int)strlen(format_count(fullest).text));
  if (slots > LOADS_SHOWN)
    (void)fprintf(page.stream, "%s  and %s more\n", page.margin, format_count(slots - LOADS_SHOWN).text);
}
