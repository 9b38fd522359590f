/* What the panels of a picture share. Coordinates are whole pixels, so that no locale can change them. */
#ifndef GCOLOR_OUTPUT_PICTURE_CANVAS_H
#define GCOLOR_OUTPUT_PICTURE_CANVAS_H

#include "graphio/write/printer.h"
#include "output/units.h"
#include "output/view.h"

enum { CANVAS_WIDTH = 720, MARGIN = 24, INNER_WIDTH = CANVAS_WIDTH - 2 * MARGIN, LETTER_WIDTH = 7, LINE_HEIGHT = 16 };

#define INK "#1f2430"
#define FAINT_INK "#667085"
#define RULE "#d0d5dd"

typedef struct {
  FILE *stream;
  const result_view *view;
  int bottom; /* of what is drawn so far; each panel starts there, and moves it down */
} canvas;

/* As in "#rrggbb". `darker` is for lines and small cells, which need more contrast than areas behind text. */
quantity paint_of(int32_t color, bool darker);
static inline const char *color_noun(const canvas *c) { return c->view->timetable ? "slot" : "color"; }
static inline int32_t shown_color(const canvas *c, int32_t color) { return color - c->view->options->shows_from_zero; }

/* For text of our own. `style` is more attributes. */
void put_label(const canvas *c, int x, int y, const char *style, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
void put_heading(canvas *c, const char *text);

/* An item's name as XML text, cut short to so many letters. */
void put_item_name(const canvas *c, int32_t item, int most_letters);
void put_vertex_name(const canvas *c, int32_t vertex, int most_letters);
int count_letters(const canvas *c, int32_t vertex);
/* A <title>, which a browser shows under the pointer. */
void put_item_title(const canvas *c, int32_t item);

/* The panels. Those that return false have run out of memory. */
bool suits_network(const result_view *view);
bool draw_network(canvas *c);
bool draw_pattern(canvas *c);
bool suits_slots(const result_view *view);
bool draw_slots(canvas *c);
bool draw_class_sizes(canvas *c, int height);
void draw_history(canvas *c);

#endif
