/* Runs each part of a study in a child process, which sends its results up a pipe, and shows the progress. */
#include "cli/study/study.h"

#include "base/clock.h"
#include "base/error.h"
#include "cli/report/progress.h"
#include "cli/signals.h"
#include "output/units.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  enum { STARTED, RESULT, NOTE, ENDED } kind;
  gcolor_status status; /* with ENDED */
  device_info device;
  study_result result;
  gcolor_error text; /* a note, or why the part failed */
} message;

_Static_assert(sizeof(message) <= PIPE_BUF, "a message must arrive whole");

/* ---- The child ---- */

static void send_up(const int *pipe_end, const message *news) {
  if (write(*pipe_end, news, sizeof *news) != sizeof *news) _exit(1);
}

static void send_start(void *user, const device_info *device) {
  send_up(user, &(message){.kind = STARTED, .device = *device});
}

static void send_result(void *user, const study_result *result) {
  send_up(user, &(message){.kind = RESULT, .result = *result});
}

static void send_note(void *user, const char *text) {
  message news = {.kind = NOTE};
  describe_failure(&news.text, "%s", text);
  send_up(user, &news);
}

static _Noreturn void be_child(const study_plan *plan, study_part part, int pipe_end) {
  /* Should this fail, an orphan still ends when it next writes to the pipe. */
  (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
  message last = {.kind = ENDED};
  last.status =
      study_run_part(plan, part, &(study_observer){send_start, send_result, send_note, &pipe_end}, &last.text);
  send_up(&pipe_end, &last);
  _exit(0);
}

/* ---- The parent ---- */

typedef struct {
  study_job *job;
  csv_table *rows;
  progress shown;
  double began, deadline;
  double work_done, work; /* of the sweeps */
  study_part next;        /* with what the parts so far have found */
  char part_name[48];
} watch;

/* Time grows with the threads, from a floor. */
static double work_at(int32_t threads) { return threads + 1024.0; }

static double work_of_sweep(const study_plan *plan, bool from_heap) {
  double work = 0;
  for (int32_t i = 0; i < plan->thread_counts; i++) work += work_at(plan->threads[i]);
  return work * study_measures_in_sweep(plan, from_heap);
}

static void draw_bar(watch *w) {
  enum { WIDTH = 24 };
  if (w->shown.silent || !w->shown.live) return;
  char bar[WIDTH + 1] = "";
  for (int i = 0; i < WIDTH; i++) bar[i] = (i + 0.5) / (double)WIDTH < w->work_done / w->work ? '#' : '.';
  (void)fprintf(stderr, "\r[%s] %3.0f%%  %.0f s  %s\033[K", bar, 100 * w->work_done / w->work,
                clock_seconds() - w->began, w->part_name);
  w->shown.drawn = true;
}

static void record_device(study_row *setup, const device_info *device) {
  csv_set_text(setup->device, sizeof setup->device, device->name);
  if (device->driver_version)
    (void)snprintf(setup->driver, sizeof setup->driver, "CUDA %d.%d", device->driver_version / 1000,
                   device->driver_version % 1000 / 10);
}

static void learn_capacity(study_part *next, const study_result *result) {
  if (result->outcome != STUDY_MEASURED || !result->heap_bytes) return;
  const double ants_a_byte = result->threads / (double)result->heap_bytes;
  if (result->measure == STUDY_CAPACITY_FIVE) next->ants_a_byte.five_calls = ants_a_byte;
  if (result->measure == STUDY_CAPACITY_ONE) next->ants_a_byte.one_call = ants_a_byte;
}

static gcolor_status take_message(watch *w, const message *news, gcolor_error *error) {
  const study_result *result = &news->result;
  if (news->kind == STARTED) record_device(&w->job->setup, &news->device);
  if (news->kind == NOTE && !w->shown.silent) {
    progress_clear(&w->shown);
    (void)fprintf(stderr, "c %s\n", news->text.message);
  }
  if (news->kind == ENDED && news->status != GCOLOR_OK) return FAIL(error, news->status, "%s", news->text.message);
  if (news->kind != RESULT) return GCOLOR_OK;
  if (result->measure < STUDY_SWEPT_MEASURES) w->work_done += work_at(result->threads);
  if (result->measure == STUDY_CONTEXT || result->measure == STUDY_MODULE) w->deadline += result->median;
  learn_capacity(&w->next, result);
  const study_row row = study_row_from(&w->job->setup, result);
  return csv_append(w->rows, &study_row_format, &row, error);
}

/* Returns when the child has said its last, or on a failure or a signal. */
static gcolor_status listen_to(watch *w, int pipe_end, bool *ended, gcolor_error *error) {
  while (!*ended && !signal_received()) {
    draw_bar(w);
    const int ready = poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, 200);
    if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
    message news;
    if (ready < 0 || read(pipe_end, &news, sizeof news) != sizeof news)
      return FAIL(error, GCOLOR_DEVICE_FAILED, "the process that measured the %s died", w->part_name);
    *ended = news.kind == ENDED;
    TRY(take_message(w, &news, error));
  }
  return GCOLOR_OK;
}

static gcolor_status run_child(watch *w, study_part part, gcolor_error *error) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return FAIL(error, GCOLOR_NO_MEMORY, "cannot make a pipe: %s", strerror(errno));
  const pid_t child = fork();
  if (child == 0) {
    close(ends[0]);
    be_child(&w->job->plan, part, ends[1]);
  }
  gcolor_status status =
      child > 0 ? GCOLOR_OK : FAIL(error, GCOLOR_NO_MEMORY, "cannot start a process: %s", strerror(errno));
  close(ends[1]);
  if (child > 0) {
    bool ended = false;
    status = listen_to(w, ends[0], &ended, error);
    if (!ended) kill(child, SIGKILL);
    /* The next part needs the memory that this one gives back as it ends. */
    int fate = 0;
    if (TEMP_FAILURE_RETRY(waitpid(child, &fate, 0)) == child && status == GCOLOR_DEVICE_FAILED && WIFSIGNALED(fate))
      extend_failure(error, ": %s", strsignal(WTERMSIG(fate)));
  }
  close(ends[0]);
  return status;
}

static void announce(watch *w, study_part part) {
  if (part.heap_bytes)
    (void)snprintf(w->part_name, sizeof w->part_name, "heap of %s", format_bytes(part.heap_bytes).text);
  else
    (void)snprintf(w->part_name, sizeof w->part_name, "%s", part.from_heap ? "heap" : "slab");
  if (!w->shown.silent && w->shown.logged)
    (void)fprintf(stderr, "c %3.0f%%  %5.1f s  measuring the %s\n", 100 * w->work_done / w->work,
                  clock_seconds() - w->began, w->part_name);
}

gcolor_status study_run_parts(study_job *job, csv_table *rows, gcolor_error *error) {
  watch w = {.job = job,
             .rows = rows,
             .shown = progress_start(job->quiet, false),
             .began = clock_seconds(),
             .work = work_of_sweep(&job->plan, false) + job->heap_count * work_of_sweep(&job->plan, true)};
  w.deadline = w.began + job->time_limit;
  signals_defer();
  gcolor_status status = GCOLOR_OK;
  for (int number = 0; number <= job->heap_count && status == GCOLOR_OK && !signal_received(); number++) {
    /* The slab comes first. The parts share the time evenly, and what one leaves goes to the rest. */
    w.next.from_heap = number > 0;
    w.next.heap_bytes = number > 0 ? job->heaps[number - 1] : 0;
    w.next.seconds = fmax(0, w.deadline - clock_seconds()) / (job->heap_count + 1 - number);
    announce(&w, w.next);
    status = run_child(&w, w.next, error);
  }
  progress_clear(&w.shown);
  return status;
}
