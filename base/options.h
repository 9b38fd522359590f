/* Every option is declared once, in a list that yields both a struct's fields and the rows of a table. Defaults,
   parsing, range checks, --help and the JSON record all walk that table. */
#ifndef GCOLOR_BASE_OPTIONS_H
#define GCOLOR_BASE_OPTIONS_H

#include "gcolor.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  OPTION_FLAG,     /* takes no value on the command line, and "true" or "false" elsewhere */
  OPTION_COUNT,    /* a whole number from `least` to `most` */
  OPTION_EITHER,   /* `least` or `most` */
  OPTION_SIZE,     /* bytes: 4096, 8M, 256MB, 1.5GiB */
  OPTION_DURATION, /* seconds: 0.5, 90s, 10m, 2h; "none" is INFINITY, and the row's word UNSET_DURATION */
  OPTION_FRACTION, /* above 0 and at most 1 */
  OPTION_CHOICE,   /* a position in `words` */
  OPTION_TEXT,     /* borrowed from the caller, and never empty */
  OPTION_PHRASE    /* short text that is copied; empty while unset */
} option_kind;

typedef char option_phrase[256];

#define UNSET_DURATION (-1.0)

#define OPTION_TYPE_FLAG bool
#define OPTION_TYPE_COUNT int64_t
#define OPTION_TYPE_EITHER int64_t
#define OPTION_TYPE_SIZE int64_t
#define OPTION_TYPE_DURATION double
#define OPTION_TYPE_FRACTION double
#define OPTION_TYPE_CHOICE int64_t
#define OPTION_TYPE_TEXT const char *
#define OPTION_TYPE_PHRASE option_phrase

/* Bits, so that a command can name the groups that it takes. */
typedef enum {
  GROUP_GOAL = 1,
  GROUP_INPUT = 2,
  GROUP_PROBLEM = 4,
  GROUP_DEVICE = 8,
  GROUP_METHOD = 16,
  GROUP_OUTPUT = 32,
  GROUP_ALL = 63
} option_group;

typedef struct {
  const char *name; /* without the dashes; null ends a table */
  option_kind kind;
  size_t offset;
  unsigned group; /* the heading in --help; 0 for a plain "Options" */
  char letter;
  const char *argument; /* what --help calls the value; null shows `words` */
  const char *words;    /* a choice's values, "a|b/alias|c"; for a number, the word that leaves it unset */
  const char *preset;   /* the default as a user would type it; null leaves the field zero */
  int64_t least, most;
  bool takes_zero; /* of a duration */
  bool repeats;    /* text that may be given several times; one row of a table at most */
  const char *help;
} option_row;

/* A list's entries are X(S, field, name, kind, designated members of option_row), where S is the struct's type. */
#define OPTION_FIELD(S, field, long_name, KIND, ...) OPTION_TYPE_##KIND field;
#define OPTION_ROW(S, field, long_name, KIND, ...)                                                                     \
  {.name = (long_name), .kind = OPTION_##KIND, .offset = offsetof(S, field), __VA_ARGS__},

/* Each enum follows the order of its option's `words`. */
enum { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU };
enum { ALLOC_SLAB, ALLOC_MALLOC };
enum { BUILD_AUTO, BUILD_CLASSIC, BUILD_TRAIL, BUILD_INHERIT };
enum { SEARCH_AUTO, SEARCH_TABU, SEARCH_PARTIAL, SEARCH_EVICT };
enum {
  FORMAT_AUTO,
  FORMAT_DIMACS,
  FORMAT_DIMACS_BINARY,
  FORMAT_EDGES,
  FORMAT_GROUPS,
  FORMAT_MATRIX,
  FORMAT_MTX,
  FORMAT_METIS,
  FORMAT_GRAPHML,
  FORMAT_GML,
  FORMAT_PAJEK,
  FORMAT_ADJACENCY,
  FORMAT_GRAPH6,
  FORMAT_JSON
};
enum { HEADER_AUTO, HEADER_YES, HEADER_NO };
enum { EXTRACT_AUTO, EXTRACT_YES, EXTRACT_NO };

enum { MOST_SLOTS = 8191 };

#define GCOLOR_OPTIONS(X, S)                                                                                           \
  X(S, colors, "colors", COUNT, .group = GROUP_GOAL, .letter = 'k', .argument = "K", .words = "auto",                  \
    .preset = "auto", .least = 1, .most = INT32_MAX,                                                                   \
    .help = "aim at K colors and stop on reaching them; auto takes as few as it can")                                  \
  X(S, time_limit, "time-limit", DURATION, .group = GROUP_GOAL, .argument = "S", .words = "auto", .preset = "auto",    \
    .takes_zero = true,                                                                                                \
    .help = "time for solving, reading and CUDA start-up aside: 0.5, 90s, 10m, 2h or none; 0 gives the first "         \
            "coloring and bound; auto is 10s, or none with --patience or --generations")                               \
  X(S, patience, "patience", DURATION, .group = GROUP_GOAL, .argument = "S", .preset = "none",                         \
    .help = "stop after this time without fewer colors or a higher bound")                                             \
  X(S, generations, "generations", COUNT, .group = GROUP_GOAL, .argument = "N", .words = "none", .preset = "none",     \
    .least = 1, .most = INT32_MAX,                                                                                     \
    .help = "stop after N generations; with the same --seed and --threads, every machine gives the same coloring")     \
  X(S, seed, "seed", COUNT, .group = GROUP_GOAL, .argument = "N", .preset = "1", .least = 0, .most = INT64_MAX,        \
    .help = "seed of every random choice")                                                                             \
  X(S, format, "format", CHOICE, .group = GROUP_INPUT, .argument = "NAME", .preset = "auto",                           \
    .words =                                                                                                           \
        "auto|dimacs|dimacs-binary|edges/csv|groups|matrix|mtx|metis|graphml|gml|pajek|adjacency|graph6/sparse6|json", \
    .help = "the graph's format; auto goes by the extension")                                                          \
  X(S, header, "header", CHOICE, .group = GROUP_INPUT, .words = "auto|yes|no", .preset = "auto",                       \
    .help = "whether a table's first row names its columns")                                                           \
  X(S, ends, "ends", PHRASE, .group = GROUP_INPUT, .argument = "A,B",                                                  \
    .help = "the two columns of a table that hold an edge's ends, by heading or by number from 1")                     \
  X(S, encoding, "encoding", PHRASE, .group = GROUP_INPUT, .argument = "NAME",                                         \
    .help = "the graph file's text encoding if it is not UTF-8, such as cp1252 or utf-16")                             \
  X(S, weights, "weights", PHRASE, .group = GROUP_INPUT, .argument = "COLUMN",                                         \
    .help = "with --slots, the column of an edge list that says what each clash weighs, by heading or by number")      \
  X(S, ignore_edge_count, "ignore-edge-count", FLAG, .group = GROUP_INPUT,                                             \
    .help = "accept a file with fewer edges than it declares")                                                         \
  X(S, color_edges, "color-edges", FLAG, .group = GROUP_PROBLEM,                                                       \
    .help = "color the edges, so that those at one vertex differ")                                                     \
  X(S, color_columns, "color-columns", FLAG, .group = GROUP_PROBLEM,                                                   \
    .help = "color a matrix's columns, so that those that share a row differ")                                         \
  X(S, color_rows, "color-rows", FLAG, .group = GROUP_PROBLEM,                                                         \
    .help = "color a matrix's rows, so that those that share a column differ")                                         \
  X(S, star, "star", FLAG, .group = GROUP_PROBLEM,                                                                     \
    .help = "for a Hessian or another symmetric matrix: no path of four vertices has only two colors")                 \
  X(S, distance, "distance", EITHER, .group = GROUP_PROBLEM, .argument = "1|2", .preset = "1", .least = 1, .most = 2,  \
    .help = "with 2, vertices that share a neighbor differ too")                                                       \
  X(S, slots, "slots", COUNT, .group = GROUP_PROBLEM, .argument = "K", .words = "none", .preset = "none", .least = 1,  \
    .most = MOST_SLOTS, .help = "use the colors 1 to K, with the least weight of clashes")                             \
  X(S, capacity, "capacity", COUNT, .group = GROUP_PROBLEM, .argument = "N", .words = "none", .preset = "none",        \
    .least = 1, .most = INT32_MAX, .help = "with --slots, the sizes in a slot sum to at most N")                       \
  X(S, balance, "balance", FLAG, .group = GROUP_PROBLEM,                                                               \
    .help = "even out the class sizes, or with --slots the loads; adds no color unless --colors allows it")            \
  X(S, backend, "backend", CHOICE, .group = GROUP_DEVICE, .words = "auto|gpu|cpu", .preset = "auto",                   \
    .help = "where the colony runs; auto takes the CPU for a tiny graph or when no GPU is usable, except in bench")    \
  X(S, device, "device", COUNT, .group = GROUP_DEVICE, .argument = "N", .preset = "0", .least = 0, .most = 1023,       \
    .help = "which GPU, as numbered by 'gcolor devices'")                                                              \
  X(S, jobs, "jobs", COUNT, .group = GROUP_DEVICE, .argument = "N", .words = "auto", .preset = "auto", .least = 1,     \
    .most = 1024,                                                                                                      \
    .help = "CPU cores; auto takes all that the affinity mask, the CPU quota and OMP_NUM_THREADS allow, or one for a " \
            "tiny graph")                                                                                              \
  X(S, threads, "threads", COUNT, .group = GROUP_DEVICE, .letter = 't', .argument = "N", .words = "auto",              \
    .preset = "auto", .least = 1, .most = 1 << 30, .help = "ants, each with its own workspace; auto fills the device") \
  X(S, lanes, "lanes", EITHER, .group = GROUP_DEVICE, .argument = "1|32", .words = "auto", .preset = "auto",           \
    .least = 1, .most = 32,                                                                                            \
    .help = "CUDA threads that build one ant's coloring; the result is the same, and auto takes 32")                   \
  X(S, alloc, "alloc", CHOICE, .group = GROUP_DEVICE, .words = "slab|malloc", .preset = "slab",                        \
    .help = "workspaces in one slab that the host allocates, or from malloc inside the kernel")                        \
  X(S, heap_size, "heap-size", SIZE, .group = GROUP_DEVICE, .argument = "SIZE", .words = "auto", .preset = "auto",     \
    .least = 1, .most = INT64_C(1) << 50,                                                                              \
    .help = "device heap for --alloc malloc: 8M, 256MB, 1.5GiB, in powers of 1,024; auto picks one that works")        \
  X(S, build, "build", CHOICE, .group = GROUP_METHOD, .argument = "NAME", .words = "auto|classic|trail|inherit",       \
    .preset = "auto", .help = "force one way of building colorings")                                                   \
  X(S, search, "search", CHOICE, .group = GROUP_METHOD, .argument = "NAME", .words = "auto|tabu|partial|evict",        \
    .preset = "auto", .help = "force one local search")                                                                \
  X(S, extract, "extract", CHOICE, .group = GROUP_METHOD, .words = "auto|yes|no", .preset = "auto",                    \
    .help = "make the first classes of large independent sets; auto does so where it pays, unless --build or "         \
            "--search is given")                                                                                       \
  X(S, no_pheromone, "no-pheromone", FLAG, .group = GROUP_METHOD,                                                      \
    .help = "deposit no pheromone, to measure what it contributes")

/* Zero stands for "auto" or "none" wherever it is not a value, except in a duration. */
struct gcolor_options {
  GCOLOR_OPTIONS(OPTION_FIELD, gcolor_options)
  bool device_is_given; /* GPU 0 is the default, and may be asked for too */
  bool shows_from_zero;
};

extern const option_row option_table[];

gcolor_options options_default(void);

/* What gets a color, and which items must differ. */
typedef enum {
  COLOR_VERTICES,
  COLOR_COLUMNS,
  COLOR_ROWS,
  COLOR_EDGES,
  COLOR_DISTANCE_2,
  COLOR_STAR,
  VARIANTS
} problem_variant;

/* Whether the items that must differ come in groups. Otherwise they are the ends of an edge. */
static inline bool has_groups(problem_variant variant) { return variant != COLOR_VERTICES && variant != COLOR_STAR; }

/* The option that asks for each but the first: "--color-edges". */
extern const char *const variant_options[VARIANTS];

/* Refuses two variants at once. A graph that `is_matrix` asks for its columns, unless the options ask for its rows. */
gcolor_status options_variant(const gcolor_options *options, bool is_matrix, problem_variant *variant,
                              gcolor_error *error);

/* Refuses options that exclude each other. */
gcolor_status options_check(const gcolor_options *options, gcolor_error *error);

/* The seconds that a run may take, with "auto" resolved: INFINITY where there is no limit. */
double options_time_limit(const gcolor_options *options);

/* Resolves "auto" to one thread and the CPU where there are so few items that more would only cost time. */
void options_fit_to_items(gcolor_options *options, int32_t items);

/* The rest serves any table. `values` points to the struct that the table describes. */

const option_row *option_find(const option_row *table, const char *name);

/* Sets the fields that have a preset, and leaves the others alone. */
void option_presets(const option_row *table, void *values);

/* A failure names the option and what it accepts, and leaves the field as it was. */
gcolor_status option_parse(const option_row *row, const char *text, void *values, gcolor_error *error);

typedef struct {
  char text[160];
} option_text;

/* A choice's word at `position`, without its alias. Empty past the last. */
option_text option_word(const option_row *row, int64_t position);

/* What the option accepts, to follow "takes": "slab or malloc". */
option_text option_accepts(const option_row *row);

#endif
