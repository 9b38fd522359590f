/* What the readers of all formats share: the file, and the graph that is taking shape. */
#ifndef GCOLOR_GRAPHIO_READ_READER_H
#define GCOLOR_GRAPHIO_READ_READER_H

#include "base/graph.h"
#include "base/options.h"
#include "graphio/text/names.h"
#include "graphio/text/size_limits.h"
#include "graphio/text/skim.h"

typedef struct {
  input in;
  const gcolor_options *options;
  int64_t format; /* never FORMAT_AUTO */
  /* Under options->color_columns the vertices are a matrix's columns, and each edge is a column, then a row.
     --color-rows is read with that option too, and reader_build transposes the matrix. */
  int32_t vertices, rows;
  int_array ends;
  int_array groups;       /* as in a graph */
  name_table names;       /* of all the vertices, or else empty: they are then numbered from first_number */
  name_table row_names;   /* likewise of a matrix's rows */
  bool are_names_settled; /* they are in order, and need no checks */
  int32_t first_number;
  int64_t loops;
  bool has_noted_weights;
  gcolor_graph *graph; /* made by reader_build, unless read_bit_rows has */
} reader;

gcolor_status reader_refuse_edges(const reader *r, int64_t limit);

/* Drops and counts a loop. */
static inline gcolor_status reader_add_edge(reader *r, int32_t u, int32_t v) {
  if (u == v && !r->options->color_columns) {
    r->loops++;
    return GCOLOR_OK;
  }
  if (r->ends.count / 2 >= MOST_EDGES) return reader_refuse_edges(r, MOST_EDGES);
  return append_edge(&r->ends, u, v, r->in.error);
}

/* A matrix's diagonal is no loop, and goes without a warning. */
static inline gcolor_status reader_add_entry(reader *r, int32_t row, int32_t column) {
  return row == column && !r->options->color_columns ? GCOLOR_OK : reader_add_edge(r, column, row);
}

/* Makes room for a run's edges. False if they would pass the limit, or memory runs out. */
bool reader_has_room(reader *r, const plain_run *run);
/* Likewise, and adds them as they are. */
bool reader_add_run(reader *r, const plain_run *run);

/* These read a header's number of vertices or edges, and refuse one over the limit before it costs anything. */
gcolor_status reader_vertex_count(const reader *r, span word, int32_t *count);
gcolor_status reader_edge_count(const reader *r, span word, int64_t *count);
/* Reads a number in 1..count and gives it less one. `what` is "vertex", "row" or "column". */
gcolor_status reader_index(const reader *r, span word, const char *what, int32_t count, int32_t *index);
/* Compares the edges or entries found with those declared: fewer are refused, more get a warning. */
gcolor_status reader_check_count(reader *r, int64_t found, int64_t declared, int64_t header_line, const char *what);

/* Warns of the comments that may have been rows, and of spaces that were dropped from within quotes. */
gcolor_status reader_check_table(reader *r, const table *rows);
/* Adds the warnings about another file to those about the graph. */
gcolor_status hand_over_warnings(const input *in, gcolor_graph *graph);
/* Warns of names that seem to be mistyped. */
gcolor_status check_spelling(const name_table *names, input *in);

/* For ends that are still the file's ids, whole numbers up to `highest`, loops included. The first call makes them the
   vertices, in the order of their values. The second enters them in the table of names, as they came. */
gcolor_status reader_order_ids(reader *r, int32_t highest);
gcolor_status reader_name_ids(reader *r);

/* Reads binary DIMACS after its preamble, into r->graph if it is dense and else into r->ends. Adds the bits that are
   set to *found. `declared` is the preamble's count of edges, or -1. */
gcolor_status read_bit_rows(reader *r, int64_t declared, int64_t *found);

/* Makes r->graph. Vertices whose names are all numbers are put in their order. */
gcolor_status reader_build(reader *r);

/* These refuse a known format that is not read, and otherwise succeed. */
gcolor_status refuse_foreign_extension(const input *in, span extension);
gcolor_status refuse_foreign_content(input *in);

bool starts_like_graph6(span line);

/* Each ends with reader_build. */
gcolor_status read_dimacs(reader *r);
gcolor_status read_dimacs_binary(reader *r);
gcolor_status read_edge_list(reader *r);
gcolor_status read_adjacency(reader *r);
gcolor_status read_groups(reader *r);
gcolor_status read_dense_matrix(reader *r);
gcolor_status read_matrix_market(reader *r);
gcolor_status read_metis(reader *r);
gcolor_status read_graphml(reader *r);
gcolor_status read_gml(reader *r);
gcolor_status read_pajek(reader *r);
gcolor_status read_graph6(reader *r);
gcolor_status read_node_link(reader *r);

#endif
