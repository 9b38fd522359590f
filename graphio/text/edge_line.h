/* A DIMACS edge line, several times faster than printf makes it. */
#ifndef GCOLOR_GRAPHIO_TEXT_EDGE_LINE_H
#define GCOLOR_GRAPHIO_TEXT_EDGE_LINE_H

#include "graphio/text/span.h"

#include <string.h>

enum { EDGE_LINE_BYTES = 24 };

/* Returns its length. */
static inline size_t format_edge_line(char *line, int32_t u, int32_t v) {
  size_t length = 0;
  line[length++] = 'e';
  for (int part = 0; part < 2; part++) {
    number_text room;
    const span digits = span_of_number(part ? v : u, &room);
    line[length++] = ' ';
    memcpy(line + length, digits.start, digits.length);
    length += digits.length;
  }
  line[length++] = '\n';
  return length;
}

#endif
