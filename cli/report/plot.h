/* Plots as SVG or PNG, drawn by the gnuplot on the PATH. */
#ifndef GCOLOR_CLI_REPORT_PLOT_H
#define GCOLOR_CLI_REPORT_PLOT_H

#include "gcolor.h"

#include <stdio.h>

/* Prints the gnuplot commands that follow `set terminal`, with any data inline. */
typedef void (*plot_printer)(FILE *script, const void *content);

/* To call before the work: refuses an extension other than .svg and .png, and a machine without gnuplot. */
gcolor_status plot_check(const char *path, gcolor_error *error);

/* Replaces `path` atomically. The size is in pixels, of which a character takes about 7 across and a line 16 down. */
gcolor_status plot_write(const char *path, int width, int height, plot_printer print, const void *content,
                         gcolor_error *error);

/* Prints `text` as a gnuplot string that shows exactly that text. Not for a tic's label, which is a format. */
void plot_print_text(FILE *script, const char *text);

/* "#rrggbb" for the n-th series; told apart with color blindness too. */
const char *plot_color(size_t series);

#endif
