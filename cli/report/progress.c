#include "cli/report/progress.h"

#include "output/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1

progress progress_start(bool quiet, bool verbose) {
  const char *terminal = getenv("TERM");
  const bool live = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
  return (progress){.silent = quiet, .live = live, .logged = !live || verbose};
}

/* The cursor is left at the start, and whatever comes next is long enough to cover the word. */
void progress_reading(const progress *shown) {
  if (shown->live && !shown->silent) (void)fputs("reading\r", stderr);
}

void progress_clear(progress *shown) {
  if (shown->drawn) (void)fputs("\r\033[K", stderr);
  shown->drawn = false;
}

static bool is_searching(const gcolor_result *so_far) {
  return !so_far->slots && so_far->search.trying > 0 && so_far->search.trying < so_far->colors;
}

/* A line that wrapped could not be redrawn in place. */
static int usable_columns(void) {
  struct winsize window;
  return (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80) - 1;
}

static void draw_live_line(progress *shown, const gcolor_result *so_far) {
  const search_report *search = &so_far->search;
  char limit[48] = "", best[128], effort[96] = "", line[512];
  if (isfinite(so_far->time_limit))
    (void)snprintf(limit, sizeof limit, " of %g", round(so_far->time_limit * 100) / 100);
  if (so_far->slots)
    (void)snprintf(best, sizeof best, "clashes %s  bound %s  spread %s", format_count(so_far->clashes).text,
                   format_count(so_far->clash_bound).text, format_count(so_far->spread).text);
  else
    (void)snprintf(best, sizeof best, "%d colors  bound %d", so_far->colors, so_far->lower_bound);
  if (is_searching(so_far))
    (void)snprintf(effort, sizeof effort, "  trying %d: %d conflict%s  generation %s", search->trying,
                   search->conflicts, plural(search->conflicts), format_count(search->generations + 1).text);
  (void)snprintf(line, sizeof line, "%.1f%s s  %s%s%s%s", so_far->seconds, limit, best, *search->activity ? "  " : "",
                 search->activity, effort);
  (void)fprintf(stderr, "\r%.*s\033[K", usable_columns(), line);
  shown->drawn = true;
  shown->next_redraw = so_far->seconds + REDRAW_SECONDS;
}

static void log_line(progress *shown, char mark, const gcolor_result *so_far) {
  const search_report *search = &so_far->search;
  const bool searching = is_searching(so_far), is_timetable = so_far->slots;
  const struct {
    const char *heading;
    bool is_shown;
    int decimals;
    double value; /* NAN where there is none yet */
  } columns[] = {
      {" seconds", true, 2, so_far->seconds},
      {"  clashes", is_timetable, 0, (double)so_far->clashes},
      {"    bound", is_timetable, 0, (double)so_far->clash_bound},
      {"   spread", is_timetable, 0, (double)so_far->spread},
      {"colors", !is_timetable, 0, so_far->colors},
      {"bound", !is_timetable, 0, so_far->lower_bound},
      {"trying", !is_timetable, 0, searching ? (double)search->trying : (double)NAN},
      {"conflicts", !is_timetable, 0, searching ? (double)search->conflicts : (double)NAN},
      {"generations", true, 0, (double)search->generations},
      {"        moves", true, 0, (double)search->moves},
  };
  char header[256] = "", row[256] = "";
  for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
    if (!columns[i].is_shown) continue;
    char cell[32] = "-";
    if (!isnan(columns[i].value)) (void)snprintf(cell, sizeof cell, "%.*f", columns[i].decimals, columns[i].value);
    const size_t header_used = strlen(header), row_used = strlen(row);
    (void)snprintf(header + header_used, sizeof header - header_used, "  %s", columns[i].heading);
    (void)snprintf(row + row_used, sizeof row - row_used, "  %*s", (int)strlen(columns[i].heading), cell);
  }
  progress_clear(shown);
  if (!shown->headed) (void)fprintf(stderr, "c  %s\n", header);
  (void)fprintf(stderr, "c %c%s%s%s\n", mark, row, *search->activity ? "  " : "", search->activity);
  shown->headed = true;
  /* The wait grows with the run, so that the log of a long one stays short. */
  shown->next_line = so_far->seconds + fmin(fmax(so_far->seconds / 2, 2), 300);
}

void progress_show(progress *shown, gcolor_event event, const gcolor_result *so_far) {
  if (shown->silent) return;
  if (event == GCOLOR_EVENT_NOTE) {
    progress_clear(shown);
    (void)fprintf(stderr, "c %s\n", so_far->note);
  }
  if (!so_far->colors) return;
  if (shown->logged) {
    if (event == GCOLOR_EVENT_COLORING) log_line(shown, '*', so_far);
    if (event == GCOLOR_EVENT_BOUND) log_line(shown, '^', so_far);
    if (event == GCOLOR_EVENT_TICK && so_far->seconds >= shown->next_line) log_line(shown, '.', so_far);
  }
  if (shown->live && (event != GCOLOR_EVENT_TICK || so_far->seconds >= shown->next_redraw))
    draw_live_line(shown, so_far);
}
