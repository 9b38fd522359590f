/* A result as a picture: one SVG, or a page that also shows the course of the run. */
#ifndef GCOLOR_OUTPUT_PICTURE_PICTURE_H
#define GCOLOR_OUTPUT_PICTURE_PICTURE_H

#include "base/error.h"
#include "output/view.h"

typedef struct {
  const result_view *view;
  bool is_page;
} picture;

/* False, with errno set, when memory runs out. The stream keeps its own errors. */
bool draw_picture(FILE *stream, const picture *subject);

#endif
