/* The figure of a study: time against threads for allocation, the build and a generation, on one scale. */
#include "cli/study/study.h"

#include "base/error.h"
#include "cli/report/plot.h"
#include "output/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* In pixels. */
enum { PANELS = 3, LEFT = 70, PANEL = 310, GAP = 20, TOP = 92, PLOT = 320, BOTTOM = 160 };
enum { WIDTH = LEFT + PANELS * (PANEL + GAP), HEIGHT = TOP + PLOT + BOTTOM };

static double across(double pixels) { return pixels / (double)WIDTH; }
static double up(double pixels) { return pixels / (double)HEIGHT; }

/* Positions in plot_color: the heap is warm and the slab cool. */
enum { BLUE, RED, GREEN, PINK, ORANGE, SKY };
/* gnuplot's point types. */
enum { SQUARE = 5, CIRCLE = 7, TRIANGLE = 9 };

typedef struct {
  int panel;
  study_measure kind;
  const char *title, *host_title; /* the latter where it differs */
  size_t color;
  int point;
} series;

static const series all_series[] = {
    {0, STUDY_MALLOC_FIVE, "five calls an ant", NULL, RED, CIRCLE},
    {0, STUDY_MALLOC_ONE, "one call an ant", NULL, PINK, TRIANGLE},
    {1, STUDY_BUILD_HEAP, "malloc, a thread an ant", "malloc", RED, CIRCLE},
    {1, STUDY_BUILD_WARP_HEAP, "malloc, a warp an ant", NULL, ORANGE, SQUARE},
    {1, STUDY_BUILD_SLAB, "slab, a thread an ant", "slab", BLUE, CIRCLE},
    {1, STUDY_BUILD_INTERLEAVED, "slab, a thread an ant, interleaved", NULL, SKY, TRIANGLE},
    {1, STUDY_BUILD_WARP_SLAB, "slab, a warp an ant", NULL, GREEN, SQUARE},
    {2, STUDY_GENERATION_HEAP, "malloc, a warp an ant", "malloc", ORANGE, SQUARE},
    {2, STUDY_GENERATION_SLAB, "slab, a warp an ant", "slab", GREEN, SQUARE}};

enum { SERIES = sizeof all_series / sizeof *all_series };

static const char *const panel_titles[PANELS] = {"malloc and free alone", "One build",
                                                 "A generation: build and search"};

typedef struct {
  const study_table *table;
  bool drawn[SERIES];
  double fastest, slowest; /* in seconds */
} figure;

static void print_data(FILE *script, const study_table *table, int number) {
  (void)fprintf(script, "$series%d << END\n", number);
  for (int i = 0; i < table->thread_counts; i++) {
    const study_row *row = study_fastest(table, all_series[number].kind, table->threads[i]);
    if (row)
      (void)fprintf(script, "%" PRId64 " %g %g %g\n", row->threads, row->median_seconds, row->fastest_seconds,
                    row->slowest_seconds);
  }
  (void)fputs("END\n", script);
}

static void print_caption(FILE *script, int line, const char *text, const char *style) {
  (void)fputs("set label ", script);
  plot_print_text(script, text);
  (void)fprintf(script, " at screen %g,%g %s\n", across(10), 1 - up((line + 0.9) * 17), style);
}

static void print_captions(FILE *script, const study_table *table) {
  const study_title title = study_title_of(table);
  char method[sizeof table->rows->options + 100];
  (void)snprintf(method, sizeof method, "Medians and ranges%s; %s",
                 table->heap_count > 2 ? ", each from the fastest heap" : "", table->rows->options);
  print_caption(script, 0, title.device, "");
  print_caption(script, 1, title.graph, "");
  print_caption(script, 2, method, "textcolor '#606060'");
}

static void print_axes(FILE *script, const figure *plot) {
  const study_table *table = plot->table;
  const double fewest = (double)table->threads[0], most = (double)table->threads[table->thread_counts - 1];
  (void)fprintf(script, "set logscale xy\nset xrange [%g:%g]\nset yrange [%g:%g]\nset xtics nomirror (", fewest / 1.5,
                most * 1.5, fmin(plot->fastest / 2, plot->slowest / 50), plot->slowest * 2);
  /* A tic goes without its label where two would touch. */
  double labeled = 0;
  for (int i = 0; i < table->thread_counts; i++) {
    const double threads = (double)table->threads[i];
    const quantity label = format_count(table->threads[i]);
    const double room = (double)PANEL * (labeled > 0 ? log(threads / labeled) / log(most / fewest * 2.25) : 1);
    const bool fits = room > 7.0 * (double)(strlen(label.text) + 1);
    (void)fprintf(script, "%s'%s' %g", i ? ", " : "", fits ? label.text : "", threads);
    if (fits) labeled = threads;
  }
  (void)fputs(") textcolor 'black'\nset xlabel 'threads (ants)'\nset grid lt 1 lc '#e4e4e4'\nset border lc '#808080'\n"
              "set errorbars small\n",
              script);
}

static void print_time_tics(FILE *script, bool labeled) {
  static const char *const labels[] = {"1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s", "10 s", "100 s"};
  (void)fputs("set ytics textcolor 'black' (", script);
  for (int i = 0; i < (int)(sizeof labels / sizeof *labels); i++)
    (void)fprintf(script, "%s'%s' 1e%d", i ? ", " : "", labeled ? labels[i] : "", i - 6);
  (void)fputs(")\n", script);
}

/* Where each heap is full. The marks stand in the last panel, whose lines lie highest. */
static void print_capacities(FILE *script, const study_table *table) {
  for (int i = 0; i < table->heap_count; i++) {
    const study_row *row = study_find(table, STUDY_CAPACITY_FIVE, table->heaps[i], ANY_THREADS);
    if (!row || row->state != STUDY_MEASURED || row->threads < table->threads[0] ||
        row->threads > table->threads[table->thread_counts - 1])
      continue;
    (void)fprintf(script,
                  "set arrow from first %" PRId64 ", graph 0 to first %" PRId64 ", graph 1 nohead dt 2 lc '#606060'\n"
                  "set label '%s heap: %s ants' at first %" PRId64
                  ", graph 0.02 rotate offset 1,0 textcolor '#606060'\n",
                  row->threads, row->threads, format_bytes((size_t)row->heap_bytes).text,
                  format_count(row->threads).text, row->threads);
  }
}

static void print_panel(FILE *script, const figure *plot, int panel) {
  const int left = LEFT + panel * (PANEL + GAP);
  (void)fprintf(script, "set margins screen %g, screen %g, screen %g, screen %g\n", across(left), across(left + PANEL),
                up(BOTTOM), 1 - up(TOP));
  (void)fprintf(script, "set key at screen %g,%g left top Left reverse samplen 2\nset title '%s' offset 0,-0.8\n",
                across(left), up(BOTTOM - 62), panel_titles[panel]);
  print_time_tics(script, panel == 0);
  if (panel == PANELS - 1) print_capacities(script, plot->table);
  /* The first curve lies out of range, and keeps a panel without data from being an error. */
  (void)fputs("plot 1e-99 notitle", script);
  for (int i = 0; i < SERIES; i++) {
    const series *line = &all_series[i];
    if (line->panel != panel || !plot->drawn[i]) continue;
    const char *color = plot_color(line->color);
    (void)fprintf(script,
                  ", $series%d with yerrorbars pt 0 lc '%s' notitle"
                  ", $series%d with linespoints lw 2 pt %d ps 0.8 lc '%s' title '%s'",
                  i, color, i, line->point, color,
                  !plot->table->on_gpu && line->host_title ? line->host_title : line->title);
  }
  (void)fputs("\nunset label\nunset arrow\n", script);
}

static void print_script(FILE *script, const void *content) {
  const figure *plot = content;
  for (int i = 0; i < SERIES; i++) print_data(script, plot->table, i);
  (void)fputs("set multiplot\n", script);
  print_axes(script, plot);
  print_captions(script, plot->table);
  for (int panel = 0; panel < PANELS; panel++) print_panel(script, plot, panel);
  (void)fputs("unset multiplot\n", script);
}

gcolor_status study_plot(const char *path, const study_table *table, gcolor_error *error) {
  figure plot = {.table = table, .fastest = INFINITY};
  for (int number = 0; number < SERIES; number++)
    for (int i = 0; i < table->thread_counts; i++) {
      const study_row *row = study_fastest(table, all_series[number].kind, table->threads[i]);
      if (!row) continue;
      plot.drawn[number] = true;
      plot.fastest = fmin(plot.fastest, row->fastest_seconds);
      plot.slowest = fmax(plot.slowest, row->slowest_seconds);
    }
  if (isinf(plot.fastest)) return FAIL(error, GCOLOR_BAD_INPUT, "%s is not drawn: the study has no times", path);
  return plot_write(path, WIDTH, HEIGHT, print_script, &plot, error);
}
