/* A row for each graph: on the left how many colors the runs took, on the right how soon. */
#include "cli/report/plot.h"
#include "cli/bench/bench.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. */
#define PANEL 380
#define GAP 36
#define CHARACTER 7
#define TEXT_LINE 18
#define AXIS 52
#define MOST_HEIGHT 30000

enum { CROSS = 2, DOT = 7 }; /* gnuplot's point types */

static const double shortest_time = 1e-3; /* a logarithmic axis has no zero */

typedef struct {
  const bench_run *run; /* any of the graph's */
  int64_t reference;    /* the best known, or else the best of all runs */
  bool known;
} plot_row;

typedef struct {
  const bench_report *report;
  plot_row *rows;
  size_t row_count, setups;
  int left, top, width, height;
} figure;

static int compare_rows(const void *left, const void *right) {
  return bench_compare_graphs(((const plot_row *)left)->run, ((const plot_row *)right)->run);
}

static plot_row *row_of(const figure *plot, const bench_line *line) {
  return bsearch(&(plot_row){.run = line->run}, plot->rows, plot->row_count, sizeof *plot->rows, compare_rows);
}

static void gather_rows(figure *plot) {
  const bench_report *report = plot->report;
  for (size_t i = 0; i < report->count; i++) plot->rows[i].run = report->lines[i].run;
  qsort(plot->rows, report->count, sizeof *plot->rows, compare_rows);
  for (size_t i = 0; i < report->count; i++)
    if (i == 0 || compare_rows(&plot->rows[i], &plot->rows[plot->row_count - 1]))
      plot->rows[plot->row_count++].run = plot->rows[i].run;
  for (const bench_line *line = report->lines; line < report->lines + report->count; line++) {
    plot_row *row = row_of(plot, line);
    if (line->best_known)
      *row = (plot_row){.run = row->run, .reference = line->best_known, .known = true};
    else if (!row->known && line->best && (!row->reference || line->best < row->reference))
      row->reference = line->best;
  }
}

static void measure(figure *plot) {
  size_t name = 0, caption = 0;
  for (size_t i = 0; i < plot->row_count; i++)
    if (strlen(plot->rows[i].run->graph) > name) name = strlen(plot->rows[i].run->graph);
  for (size_t first = 0; first < plot->report->count; first = bench_setup_end(plot->report, first), plot->setups++) {
    const size_t length = strlen(bench_describe_setup(plot->report, first).text);
    if (length > caption) caption = length;
  }
  plot->left = (int)(name + 11) * CHARACTER;
  plot->width = (int)fmax(plot->left + 2 * (PANEL + GAP), (double)(caption + 6) * CHARACTER);
  plot->top = (int)fmin((double)(plot->setups + 2) * TEXT_LINE, MOST_HEIGHT / 2.0);
  const double rows = (double)plot->row_count * (12 + 10 * (double)plot->setups);
  plot->height = (int)fmin(plot->top + fmax(rows, 60) + AXIS, MOST_HEIGHT);
}

typedef struct {
  double least, most;
} range;

static void widen(range *span, double value) { *span = (range){fmin(span->least, value), fmax(span->most, value)}; }

/* Prints the block $colors or $times, whose last column is the setup's color. */
static void print_data(FILE *script, const figure *plot, bool times, range *span) {
  const bench_report *report = plot->report;
  fprintf(script, "$%s << END\n", times ? "times" : "colors");
  for (size_t first = 0, end, setup = 0; first < report->count; first = end, setup++) {
    end = bench_setup_end(report, first);
    const char *color = plot_color(setup) + 1;
    for (const bench_line *line = report->lines + first; line < report->lines + end; line++) {
      if (!line->best) continue;
      const plot_row *row = row_of(plot, line);
      const double y = (double)(row - plot->rows) + ((double)setup + 1) / ((double)plot->setups + 1) - 0.5;
      const double base = (double)row->reference, best = (double)line->best - base, worst = (double)line->worst - base;
      if (!times) {
        fprintf(script, "%g %g %g %g 0x%s\n", y, best, line->mean - base, worst, color);
        widen(span, best);
        widen(span, worst);
      }
      for (const bench_run *run = line->run; times && run < line->run + line->runs; run++) {
        const double seconds = fmax(run->to_best, shortest_time);
        if (!run->colors) continue;
        fprintf(script, "%g %g %d 0x%s\n", y, seconds, run->colors == line->best ? DOT : CROSS, color);
        widen(span, seconds);
      }
    }
  }
  fputs("END\n", script);
}

static void print_labels(FILE *script, const figure *plot) {
  for (size_t first = 0, setup = 0; first < plot->report->count;
       first = bench_setup_end(plot->report, first), setup++) {
    fputs("set label ", script);
    plot_print_text(script, bench_describe_setup(plot->report, first).text);
    fprintf(script, " at screen %g,%g offset 1,0 point pt 7 lc '%s'\n", 2.0 * CHARACTER / plot->width,
            1 - ((double)setup + 0.8) * TEXT_LINE / plot->height, plot_color(setup));
  }
  for (size_t i = 0; i < plot->row_count; i++) {
    fputs("set label ", script);
    plot_print_text(script, plot->rows[i].run->graph);
    fprintf(script, ".' (%" PRId64 "%s)' at graph 0, first %zu right offset -1,0\n", plot->rows[i].reference,
            plot->rows[i].known ? "" : "*", i);
  }
}

static void print_panel(FILE *script, const figure *plot, int panel) {
  const double left = plot->left + panel * (PANEL + GAP);
  fprintf(script, "set margins screen %g, screen %g, screen %g, screen %g\n", left / plot->width,
          (left + PANEL) / plot->width, (double)AXIS / plot->height, 1 - (double)plot->top / plot->height);
}

static void print_script(FILE *script, const void *content) {
  const figure *plot = content;
  range colors = {0, 1}, times = {1, 1};
  print_data(script, plot, false, &colors);
  print_data(script, plot, true, &times);
  bool all_known = true;
  for (size_t i = 0; i < plot->row_count; i++) all_known &= plot->rows[i].known;

  fprintf(script, "set multiplot\nunset key\nset yrange [%zu.0-0.5:-0.5]\n", plot->row_count);
  fputs("set ytics -0.5,1 format '' scale 0\nset xtics nomirror\nset grid lt 1 lc '#e4e4e4'\nset border lc '#808080'\n"
        "set xtics textcolor 'black'\nset errorbars small\n",
        script);
  print_labels(script, plot);
  print_panel(script, plot, 0);
  const double step = ceil((colors.most - colors.least) / 10);
  fprintf(script, "set xrange [%g:%g]\nset xtics %g\nset xlabel 'colors above the best known%s'\n",
          colors.least - 0.3 * step, colors.most + 0.3 * step, step, all_known ? "" : " (*: above the best run)");
  fputs("set title 'best (dot), mean (ring) and worst run' offset 0,-0.8\n"
        "plot $colors using 2:1:($4-$2):(0):5 with vectors nohead lw 2 lc rgb variable, "
        "$colors using 3:1:5 with points pt 6 ps 1.3 lc rgb variable, "
        "$colors using 2:1:5 with points pt 7 ps 0.8 lc rgb variable\nunset label\n",
        script);
  print_panel(script, plot, 1);
  fprintf(script, "set xrange [%g:%g]\nset logscale x\nset xtics 10\n", times.least / 2, times.most * 2);
  fputs("set xlabel \"seconds to the run's best coloring\"\nset title 'successes (dots) and other runs (crosses)'\n"
        "plot $times using 2:1:3:4 with points pt variable ps 0.8 lc rgb variable\nunset multiplot\n",
        script);
}

gcolor_status bench_plot(const char *path, const bench_report *report, gcolor_error *error) {
  bool colored = false;
  for (size_t i = 0; i < report->count; i++) colored |= report->lines[i].best > 0;
  if (!colored) return FAIL(error, GCOLOR_BAD_INPUT, "%s is not drawn: no run has a coloring", path);
  figure plot = {.report = report, .rows = calloc(report->count, sizeof *plot.rows)};
  if (!plot.rows) return OUT_OF_MEMORY(error, "plotting");
  gather_rows(&plot);
  measure(&plot);
  const gcolor_status status = plot_write(path, plot.width, plot.height, print_script, &plot, error);
  free(plot.rows);
  return status;
}
