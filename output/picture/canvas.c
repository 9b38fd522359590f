#include "output/picture/canvas.h"

#include "graphio/write/graphml.h"

#include <stdarg.h>
#include <utf8proc.h>

quantity paint_of(int32_t color, bool darker) {
  const shade s = shade_of(color);
  const int percent = darker ? 82 : 100;
  quantity paint;
  (void)snprintf(paint.text, sizeof paint.text, "#%02x%02x%02x", s.red * percent / 100, s.green * percent / 100,
                 s.blue * percent / 100);
  return paint;
}

void put_label(const canvas *c, int x, int y, const char *style, const char *format, ...) {
  (void)fprintf(c->stream, "<text x=\"%d\" y=\"%d\" %s>", x, y, style);
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(c->stream, format, arguments);
  va_end(arguments);
  put(c->stream, "</text>\n");
}

void put_heading(canvas *c, const char *text) {
  put_label(c, MARGIN, c->bottom + 2 * LINE_HEIGHT, "font-size=\"13\" font-weight=\"bold\"", "%s", text);
  c->bottom += 3 * LINE_HEIGHT;
}

/* Takes it off `rest`. What XML cannot hold becomes the replacement character. */
static span next_letter(span *rest) {
  utf8proc_int32_t code = -1;
  const utf8proc_ssize_t length =
      utf8proc_iterate((const utf8proc_uint8_t *)rest->start, (utf8proc_ssize_t)rest->length, &code);
  const span letter = {rest->start, length > 0 ? (size_t)length : 1};
  *rest = span_after(*rest, letter.length);
  const bool is_fit = (code >= ' ' || code == '\t' || code == '\n') && code != 0xFFFE && code != 0xFFFF;
  return is_fit ? letter : span_of("\xEF\xBF\xBD");
}

int count_letters(const canvas *c, int32_t vertex) {
  number_text room;
  int count = 0;
  for (span rest = vertex_name(c->view->items->graph, vertex, &room); rest.length; count++) next_letter(&rest);
  return count;
}

void put_vertex_name(const canvas *c, int32_t vertex, int most_letters) {
  number_text room;
  span rest = vertex_name(c->view->items->graph, vertex, &room);
  const bool is_cut = count_letters(c, vertex) > most_letters;
  for (int i = is_cut; i < most_letters && rest.length; i++) put_xml_text(c->stream, next_letter(&rest));
  if (is_cut) put(c->stream, "&#8230;");
}

void put_item_name(const canvas *c, int32_t item, int most_letters) {
  const item_list *items = c->view->items;
  for (int part = 0; part < names_per_item(items); part++) {
    if (part) put(c->stream, "&#8211;");
    put_vertex_name(c, vertex_of_item(items, item, part), most_letters / names_per_item(items));
  }
}

void put_item_title(const canvas *c, int32_t item) {
  enum { MOST_TITLE_LETTERS = 400 };
  put(c->stream, "<title>");
  put_item_name(c, item, MOST_TITLE_LETTERS);
  (void)fprintf(c->stream, ": %s %d</title>", color_noun(c), shown_color(c, c->view->result->coloring[item]));
}
