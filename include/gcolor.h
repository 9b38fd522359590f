/* gcolor: color a graph with few colors, on a GPU where there is one.

   Vertices are numbered from 0 and colors from 1. What gets a color is called an item: a vertex, a matrix's column or
   row or, with the option "color-edges", an edge. Edges are numbered in the order (u, v), u < v, ascending.

   No call prints or exits. A call that can fail returns a status and, unless `error` is null, explains the failure
   there; any of them can fail with GCOLOR_NO_MEMORY. Arrays and strings that a call is given stay the caller's and are
   not kept. A handle that it gives out is the caller's, null after a failure, and freed by its _destroy call, which
   accepts null. Threads may share a handle that none of them changes. Costs are for n vertices and m edges, and are
   constant where none is given. */
#ifndef GCOLOR_H
#define GCOLOR_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GCOLOR_VERSION "0.2.0"
#define GCOLOR_API __attribute__((visibility("default")))

typedef enum {
  GCOLOR_OK = 0,
  GCOLOR_BAD_INPUT = 1,     /* a file, an array or a coloring is unusable, or lists of colors contradict each other */
  GCOLOR_BAD_OPTION = 2,    /* an unknown option, a value out of range, or options that exclude each other */
  GCOLOR_NO_MEMORY = 3,     /* on the host or on the device */
  GCOLOR_DEVICE_FAILED = 4, /* no usable GPU though one was demanded, or a CUDA error */
  GCOLOR_OUTPUT_FAILED = 5, /* a file could not be written */
  GCOLOR_IMPROPER = 6,      /* a coloring failed its check */
  GCOLOR_NOT_FOUND = 7      /* the run ended before any coloring met the lists of allowed colors */
} gcolor_status;

typedef struct {
  char message[1024];
} gcolor_error;

typedef struct gcolor_graph gcolor_graph;
typedef struct gcolor_options gcolor_options;
typedef struct gcolor_result gcolor_result;

/* ---- Options ---- */

/* Every option starts at its default. */
GCOLOR_API gcolor_status gcolor_options_create(gcolor_options **options, gcolor_error *error);

/* Takes the names and values of the command line, without the dashes: ("time-limit", "90s"), ("balance", "true").
   An unknown name or an unusable value is GCOLOR_BAD_OPTION, and changes nothing. */
GCOLOR_API gcolor_status gcolor_options_set(gcolor_options *options, const char *name, const char *value,
                                            gcolor_error *error);

/* For a binding whose users count colors from 0: messages and pictures then do so too. Arrays and all other files still
   count from 1. */
GCOLOR_API void gcolor_options_show_colors_from_zero(gcolor_options *options);

GCOLOR_API void gcolor_options_destroy(gcolor_options *options);

/* ---- Graphs ----
   A graph takes 8 bytes a vertex and 8 an edge or, if that is less, a matrix of n * n bits. Making one takes O(n + m)
   time, shared among all cores if it is large, and about 12 bytes for each edge given, or just that matrix.
   Loops are dropped, repeats merged, and an edge may be given from one end or from both. An index out of range, offsets
   that fall, more than 50 million vertices, and more than 500 million edges (1.5 billion among up to 75,000 vertices)
   are GCOLOR_BAD_INPUT. */

/* Edge i joins ends[2i] and ends[2i + 1]. */
GCOLOR_API gcolor_status gcolor_graph_from_edges(int32_t vertices, int64_t edges, const int32_t *ends,
                                                 gcolor_graph **graph, gcolor_error *error);

/* Vertex v is joined to neighbors[first[v]] up to, but not including, neighbors[first[v + 1]], in any order.
   Rows that give every edge from both ends take one pass and no memory beyond their copy; sorted ones are quickest. */
GCOLOR_API gcolor_status gcolor_graph_from_csr(int32_t vertices, const int64_t *first, const int32_t *neighbors,
                                               gcolor_graph **graph, gcolor_error *error);

/* A sparse matrix's pattern: row r has entries in the columns entries[first[r]] up to entries[first[r + 1]]. The items
   are its columns, and two that share a row get different colors; with the option "color-rows" it is the other way
   around. As a graph it has a vertex for each column, then one for each row, and an edge for each entry. */
GCOLOR_API gcolor_status gcolor_graph_from_matrix(int32_t rows, int32_t columns, const int64_t *first,
                                                  const int32_t *entries, gcolor_graph **graph, gcolor_error *error);

/* Reads `path`, or standard input for "-", in any format of the command line. `options` may be null. A file that cannot
   be read or is malformed is GCOLOR_BAD_INPUT, with the line and the cause. Time and memory follow the file's size.
   With "color-rows" the graph is that of the transposed matrix, so the rows are its first vertices and its items.
   The option "jobs" says how many cores read. Only binary DIMACS may hold more than 500 million edges. */
GCOLOR_API gcolor_status gcolor_graph_read(const char *path, const gcolor_options *options, gcolor_graph **graph,
                                           gcolor_error *error);

/* Lets item i take only colors[first[i]] up to colors[first[i + 1]]: one color fixes it, and an empty list leaves it
   free. Replaces any earlier lists. `options`, which may be null, say what the items are. A color below 1 or offsets
   that fall are GCOLOR_BAD_INPUT, and change nothing. Copies and sorts the lists. */
GCOLOR_API gcolor_status gcolor_graph_set_lists(gcolor_graph *graph, const gcolor_options *options,
                                                const int64_t *first, const int32_t *colors, gcolor_error *error);

/* Copies a name for each vertex, for messages, files and pictures. Of a matrix they name the columns or, if `options`
   have "color-rows", the rows; `options` may be null. The names should differ. One that is empty, is not UTF-8 or has a
   control character is GCOLOR_BAD_INPUT, and changes nothing. */
GCOLOR_API gcolor_status gcolor_graph_set_names(gcolor_graph *graph, const gcolor_options *options,
                                                const char *const *names, gcolor_error *error);

/* What the reader had to say of the graph's file, a line each; empty if nothing. The graph owns it. */
GCOLOR_API const char *gcolor_graph_warnings(const gcolor_graph *graph);

/* How many items get a color with these options, which may be null. */
GCOLOR_API int32_t gcolor_graph_items(const gcolor_graph *graph, const gcolor_options *options);

GCOLOR_API int32_t gcolor_graph_vertices(const gcolor_graph *graph);
GCOLOR_API int64_t gcolor_graph_edges(const gcolor_graph *graph);

/* Writes the ends of edge i to ends[2i] and ends[2i + 1], the lower first. Takes O(n + m) time. */
GCOLOR_API void gcolor_graph_list_edges(const gcolor_graph *graph, int32_t *ends);

/* The *count neighbors of a vertex in 0..n-1, ascending. The graph owns them. A graph that is held as bits
   makes a list when first asked for it, in O(n) time, and gives null with a *count of 0 if memory runs out. */
GCOLOR_API const int32_t *gcolor_graph_neighbors(const gcolor_graph *graph, int32_t vertex, int32_t *count);

/* Writes what the graph's file called a vertex in 0..n-1, and returns the name's whole length, as snprintf does. */
GCOLOR_API int gcolor_graph_name(const gcolor_graph *graph, int32_t vertex, char *name, size_t size);

GCOLOR_API void gcolor_graph_destroy(gcolor_graph *graph);

/* ---- Solving ---- */

typedef enum {
  GCOLOR_EVENT_TICK = 0,     /* the search goes on; comes about ten to twenty times a second */
  GCOLOR_EVENT_COLORING = 1, /* a better, verified coloring */
  GCOLOR_EVENT_BOUND = 2,    /* a higher lower bound */
  GCOLOR_EVENT_NOTE = 3      /* something that a person should know: see gcolor_result_note */
} gcolor_event;

/* Runs on the thread that called gcolor_solve. `so_far` is valid until it returns. Nonzero stops the run.
   It has that thread's own CUDA device and context, and may change them, but must not reset the card that is in use. */
typedef int (*gcolor_callback)(gcolor_event event, const gcolor_result *so_far, void *user);

/* Looks for fewer colors until it has proven the optimum, met the option "colors", spent its budget (10 s unless set)
   or been stopped by the callback. Each of those is GCOLOR_OK. `options` and `callback` may be null.

   *result is set whenever a coloring exists, after a failure too. The failures are GCOLOR_BAD_OPTION,
   GCOLOR_DEVICE_FAILED and, with lists of colors, GCOLOR_BAD_INPUT and GCOLOR_NOT_FOUND. GCOLOR_IMPROPER means that a
   search went wrong; its coloring is withheld.

   The first coloring takes O((n + m) log n) time whatever the budget, and "time-limit" = "0" asks for no more than it
   and a first bound. Up to 64 items take one thread and no GPU by default. Threads may solve at once, and each keeps
   its CUDA device and context. The device heap belongs to the process: the first run with "alloc" = "malloc" fixes its
   size. A run goes on with fewer threads if some cannot start, and leaves none behind. */
GCOLOR_API gcolor_status gcolor_solve(const gcolor_graph *graph, const gcolor_options *options,
                                      gcolor_callback callback, void *user, gcolor_result **result,
                                      gcolor_error *error);

/* gcolor_solve, with a result no worse than `initial`: null, or a color for each item. One that is not whole and proper
   is GCOLOR_BAD_INPUT. */
GCOLOR_API gcolor_status gcolor_solve_from(const gcolor_graph *graph, const gcolor_options *options,
                                           const int32_t *initial, gcolor_callback callback, void *user,
                                           gcolor_result **result, gcolor_error *error);

/* Checks a color for each item against the problem that `options`, which may be null, pose. One that is not whole and
   proper is GCOLOR_IMPROPER, and the message names its first fault. With "slots" a clash is no fault, and their weight
   goes to *clashes unless that is null. Takes O(n + m) time. */
GCOLOR_API gcolor_status gcolor_coloring_check(const gcolor_graph *graph, const gcolor_options *options,
                                               const int32_t *coloring, int64_t *clashes, gcolor_error *error);

/* ---- Results ----
   A result owns the arrays and strings that these calls return, and may outlive its graph. */

GCOLOR_API int32_t gcolor_result_items(const gcolor_result *result);

/* The highest color. Without lists of colors or "slots", every color up to it is used. 0 before the first coloring. */
GCOLOR_API int32_t gcolor_result_colors(const gcolor_result *result);

/* A color for each item. */
GCOLOR_API const int32_t *gcolor_result_coloring(const gcolor_result *result);

/* No coloring has fewer colors. With "slots" it bounds the slots of a timetable without clashes, and may exceed those
   given. */
GCOLOR_API int32_t gcolor_result_lower_bound(const gcolor_result *result);

/* Nonzero if the colors meet that bound or, with "slots", if the clashes meet theirs and the loads are as even as
   "balance" asks. */
GCOLOR_API int gcolor_result_is_optimal(const gcolor_result *result);

/* What proves the lower bound: "clique", "odd-cycle", "counting", "mycielski", "fractional", "branching", "sat",
   "lists" or, with the option "star", "star" (the number of edges among some vertices) or "exhaustive" (a search
   through all colorings of a small part). Later releases may add others. */
GCOLOR_API const char *gcolor_result_bound_source(const gcolor_result *result);

/* The largest set found of items that all clash with each other: *size of them, ascending. */
GCOLOR_API const int32_t *gcolor_result_clique(const gcolor_result *result, int32_t *size);

/* Why the run ended: "optimal", "target", "impossible", "time", "generations", "signal" (the callback asked),
   "error" or, only with that option, "patience". With "slots" and "balance" it is "stalled" if the clashes are the
   least, and the loads got no more even. Until then, "running". */
GCOLOR_API const char *gcolor_result_stop(const gcolor_result *result);

/* With the option "balance": nonzero if no two classes differ in size by more than one or, with "slots", if the loads
   are known to be as even as the sizes allow. */
GCOLOR_API int gcolor_result_is_balanced(const gcolor_result *result);

/* The time spent so far, on the time limit's clock. */
GCOLOR_API double gcolor_result_seconds(const gcolor_result *result);

/* The text of a GCOLOR_EVENT_NOTE, or null at any other time. */
GCOLOR_API const char *gcolor_result_note(const gcolor_result *result);

typedef struct {
  double seconds; /* on the time limit's clock */
  int32_t colors, lower_bound;
  int64_t clashes;
} gcolor_milestone;

/* The *count moments at which one of those three numbers changed, from the first coloring on. */
GCOLOR_API const gcolor_milestone *gcolor_result_history(const gcolor_result *result, int32_t *count);

/* The name of the GPU or the processor that did the work. */
GCOLOR_API const char *gcolor_result_device(const gcolor_result *result);

/* "on_gpu" (1 or 0), "threads", "lanes", "generations", "moves", "workspace_bytes", "heap_bytes", "seconds_to_best", or
   the time of a phase: "context_seconds", "module_seconds", "allocate_seconds", "transfer_seconds", "build_seconds" or
   "search_seconds". NaN for any other name. */
GCOLOR_API double gcolor_result_statistic(const gcolor_result *result, const char *name);

/* Replaces the file at `path`, whole or not at all, in the format that its extension names: the coloring as .sol, .csv,
   .graphml or .dot, the whole result as .json, or a picture as .svg or .html. The graph and the options are those that
   were solved; others are GCOLOR_BAD_INPUT where that shows. The extension of another well-known format is
   GCOLOR_BAD_OPTION, and a failure to write GCOLOR_OUTPUT_FAILED. Takes about O(n + m) time. */
GCOLOR_API gcolor_status gcolor_result_write(const gcolor_result *result, const gcolor_graph *graph,
                                             const gcolor_options *options, const char *path, gcolor_error *error);

/* Likewise makes the picture in memory. `format` is "svg" or "html". The caller releases *text with free(). */
GCOLOR_API gcolor_status gcolor_result_draw(const gcolor_result *result, const gcolor_graph *graph,
                                            const gcolor_options *options, const char *format, char **text,
                                            gcolor_error *error);

GCOLOR_API void gcolor_result_destroy(gcolor_result *result);

/* ---- Timetables ----
   With the option "slots" = K, the items get colors from 1 to K, and gcolor_solve looks for the least total weight of
   clashes: pairs that should differ and share a color. Clashes that remain are no failure. The lists of colors and the
   option "capacity", a limit on the sum of the sizes in each slot, are never broken: where they cannot be met the
   status is GCOLOR_BAD_INPUT, or GCOLOR_NOT_FOUND if the run ended before that was known.

   In a matrix whose rows are students, or a file of groups, a clash weighs the students that two exams share and an
   exam's size is its students. Elsewhere both are 1 until they are set. They play no part without "slots". */

/* The edge between ends[2i] and ends[2i + 1] weighs weights[i], for each i below `count`, and any other edge 1. An edge
   of weight 0 is no clash. Replaces any earlier weights, those of groups too. Loops are passed over, and an edge may be
   given again, from either end, with the same weight. Another weight, one below 0, a pair that is no edge, and a matrix
   are GCOLOR_BAD_INPUT, and change nothing. Takes O((m + count) log n) time and 8 bytes an edge, or 16 for bits. */
GCOLOR_API gcolor_status gcolor_graph_set_weights(gcolor_graph *graph, int64_t count, const int32_t *ends,
                                                  const int32_t *weights, gcolor_error *error);

/* Copies a size for each item, in place of any earlier ones. `options`, which may be null, say what the items are. A
   size below 0 is GCOLOR_BAD_INPUT, and changes nothing. */
GCOLOR_API gcolor_status gcolor_graph_set_sizes(gcolor_graph *graph, const gcolor_options *options,
                                                const int32_t *sizes, gcolor_error *error);

/* The total weight of the clashes, and a weight that no timetable goes below. Both are 0 without "slots". */
GCOLOR_API int64_t gcolor_result_clashes(const gcolor_result *result);
GCOLOR_API int64_t gcolor_result_clash_bound(const gcolor_result *result);

/* The sum of the sizes in each of the *slots slots, slot 1 first. Null, and 0 slots, without that option. */
GCOLOR_API const int64_t *gcolor_result_loads(const gcolor_result *result, int32_t *slots);

/* ---- Hessians ----
   The graph of a symmetric matrix H joins i and j where H[i][j] may be nonzero; gcolor_graph_from_csr makes it from the
   rows of H, or of one triangle. Solve it with the option "star". Each color c then takes one product of H, with the
   vector that is 1 at the vertices of that color and 0 elsewhere, and every nonzero stands alone in one of them. */

/* Says where: for each i below `count`, H[rows[i]][columns[i]] is element product_rows[i] of the product for color
   product_colors[i]. Entries may come in any order, from either triangle and from the diagonal; an entry and its mirror
   image get the same answer. `coloring` has a color for each vertex. One that is no star coloring, and an entry that is
   neither on the diagonal nor an edge, are GCOLOR_BAD_INPUT, and leave the answers undefined. A graph that
   "star" refuses, as one from gcolor_graph_from_matrix or with lists of colors, is GCOLOR_BAD_OPTION.
   Takes O((n + m + count) log n) time at most. */
GCOLOR_API gcolor_status gcolor_hessian_locate(const gcolor_graph *graph, const int32_t *coloring, int64_t count,
                                               const int32_t *rows, const int32_t *columns, int32_t *product_rows,
                                               int32_t *product_colors, gcolor_error *error);

#ifdef __cplusplus
}
#endif
#endif
