/* Colorings in and out, in the names that the graph's file used. gcolor_graph_read brings the graph itself in. */
#ifndef GCOLOR_GRAPHIO_GRAPHIO_H
#define GCOLOR_GRAPHIO_GRAPHIO_H

#include "base/graph.h"
#include "base/growing.h"
#include "graphio/text/span.h"

#include <stdbool.h>
#include <stdio.h>

/* What gets a color: the vertices, a matrix's columns, or the edges in the order (u, v), u < v, ascending. */
typedef struct {
  const gcolor_graph *graph; /* borrowed */
  int32_t count;
  bool has_words; /* some name is not a plain number */
  int32_t *ends;  /* null unless the items are edges: item i then joins ends[2i] and ends[2i + 1] */
} item_list;

/* `options` may be null. */
gcolor_status items_create(const gcolor_graph *graph, const gcolor_options *options, item_list *items,
                           gcolor_error *error);
void items_destroy(item_list *items);

/* Whether the items are called 1..count. */
bool items_are_numbered(const item_list *items);

typedef struct {
  char text[256];
} item_label;

/* For messages: `7`, `Lab 1` or, for an edge, `7-9`. A long name is cut short. */
item_label label_of_item(const item_list *items, int32_t item);

/* The item as JSON names it, in `items` and in `clique`: a number, a string or, for an edge, an array of two.
   The caller owns the value. Null when memory runs out. */
struct json_t *item_to_json(const item_list *items, int32_t item);

/* A JSON result's `certificate`, of which nothing but the form has been checked. */
typedef struct {
  bool is_given;
  gcolor_error flaw; /* an empty message, or what is wrong with its form */
  excerpt kind;
  int32_t bound;
  int32_t *items, item_count;
  int_array detail; /* its other numbers, in order; a pair is stored as ~i and j */
} stored_certificate;

typedef struct {
  int32_t *colors; /* one for each item, from 1; 0 where the file gives none */
  int32_t claimed; /* the number of colors that the file states, or -1 */
  int32_t *clique; /* null, or the items of a JSON result's `clique` */
  int32_t clique_size;
  double lower_bound; /* that a JSON result states, or 0 */
  bool is_called_optimal;
  stored_certificate certificate;
  /* What a JSON result states of a timetable. */
  bool has_clashes;
  int64_t clashes, *loads; /* null, or one for each of `slots` */
  int32_t slots;
} stored_coloring;

/* Reads .sol, CSV, a JSON result, or a bare list of colors; "-" is standard input. Colors from 0 are raised by one.
   Whether the coloring is whole and proper is left to the caller. */
gcolor_status coloring_read(const char *path, const item_list *items, stored_coloring *coloring, gcolor_error *error);
void stored_coloring_destroy(stored_coloring *coloring);

/* Reads DIMACS CNF with a clause on each line and no comments, and hands over each clause with its line. */
typedef void clause_taker(void *context, const int32_t *literals, size_t count, int64_t line);
gcolor_status cnf_read(const char *path, clause_taker *take, void *context, gcolor_error *error);

/* Narrows the graph's lists of allowed colors by a file whose lines hold an item and the colors that it may take.
   Adds to the graph's warnings. */
gcolor_status fixed_colors_read(const char *path, const gcolor_options *options, gcolor_graph *graph,
                                gcolor_error *error);

/* Gives the graph's `items` the sizes in a file whose lines hold an item and its size. Adds to the graph's warnings. */
gcolor_status sizes_read(const char *path, const item_list *items, gcolor_graph *graph, gcolor_error *error);

typedef enum { OUTPUT_SOL, OUTPUT_CSV, OUTPUT_JSON, OUTPUT_GRAPHML, OUTPUT_DOT, OUTPUT_SVG, OUTPUT_HTML } output_format;

static inline bool is_picture(output_format format) { return format == OUTPUT_SVG || format == OUTPUT_HTML; }

/* By extension; OUTPUT_SOL for any that is not known. */
output_format output_format_of(const char *path);

/* Refuses the extension of a well-known format that is not written, such as .xlsx or .png. */
gcolor_status coloring_check_name(const char *path, gcolor_error *error);

/* The attributes of GraphML output that take another name, because the graph's document has some of their own name:
   "gcolor_class, gcolor_color". Empty if there are none. */
item_label renamed_graphml_attributes(const item_list *items);

/* Writes any format but OUTPUT_JSON and the pictures, which show the whole result. Failures show in ferror(stream),
   except that copying a GraphML document may run out of memory: that returns false, with errno set. */
bool coloring_print(FILE *stream, output_format format, const item_list *items, const int32_t *colors);

/* Refuses a path that cannot be written, or that is one of `inputs` (paths or "-"; null entries are skipped). Sets
 *replaceable unless it is a pipe, a device or an open descriptor such as /dev/stdout: write to those only once. */
gcolor_status output_check(const char *path, const char *const *inputs, int input_count, bool *replaceable,
                           gcolor_error *error);

/* Returns false if it failed for a reason that ferror(stream) would not show, with errno set. */
typedef bool (*output_printer)(FILE *stream, const void *content);

/* Replaces the file at `path`, or at the end of its symbolic links, atomically. A failure leaves the old one whole. */
gcolor_status output_write(const char *path, output_printer print, const void *content, gcolor_error *error);

/* output_write of coloring_print, in output_format_of(path), which must be one of its formats. */
gcolor_status coloring_write(const char *path, const item_list *items, const int32_t *colors, gcolor_error *error);

#endif
