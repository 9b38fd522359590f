#include "cli/mpi/team.h"

#include "base/arrays.h"
#include "base/clock.h"
#include "base/error.h"
#include "cli/signals.h"
#include "solver/peers.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const double poll_seconds = 0.002, migration_seconds = 1;

/* How long rank 0 waits for last results. After a signal it has less: mpirun's SIGKILL comes a second later. */
static const double farewell_seconds = 2, hurried_farewell_seconds = 0.25;

/* All that a rank has to say, so that a later bulletin makes up for any that was never sent. */
typedef struct {
  rank_report report;
  bound_source bound_from;
  int32_t clique_size, witness_size, detail_count;
  bool is_last;
  int signal;
  gcolor_status status;
  gcolor_error text; /* of the failure, or else the latest note */
  int32_t cells[];   /* the clique, the bound's witness and detail, then the coloring if there is one */
} bulletin;

typedef struct {
  migrant about;
  uint16_t coloring[];
} traveler;

typedef struct {
  int32_t colors, lower_bound, clique_size; /* the best that it is known to have; 0 colors are none */
  int64_t clashes;
  bool is_owed_a_note, has_left;
} contact;

typedef struct {
  team_task task;
  gcolor_options options;
  contact *contacts; /* by rank. Rank 0 talks to all the others, and they to rank 0 */
  int first_contact, end_of_contacts;
  int staying; /* contacts that have not left */
  bool has_left;
  double next_poll, next_migration, farewell_deadline;
  int32_t migrants;

  parcel *received; /* holds what the solver was last given */
  gcolor_result theirs;
  gcolor_error note;    /* the latest that was shown or passed on */
  gcolor_status status; /* the first failure of another rank */
  gcolor_error error;
} team;

static bool leads(const team *self) { return self->task.own->rank == 0; }

static rank_report report_of(const team *self, const gcolor_result *own) {
  return (rank_report){.seed = self->options.seed,
                       .gpu = (int32_t)self->options.device,
                       .colors = own->colors,
                       .lower_bound = own->lower_bound,
                       .clashes = own->clashes,
                       .migrants = self->migrants,
                       .search = own->search};
}

/* Returns whether any of that was news. */
static bool learn(contact *peer, const gcolor_result *known) {
  const contact before = *peer;
  const bool is_better =
      known->clashes != peer->clashes ? known->clashes < peer->clashes : known->colors < peer->colors;
  if (known->colors > 0 && (peer->colors == 0 || is_better)) {
    peer->colors = known->colors;
    peer->clashes = known->clashes;
  }
  if (known->lower_bound > peer->lower_bound) peer->lower_bound = known->lower_bound;
  if (known->clique_size > peer->clique_size) peer->clique_size = known->clique_size;
  return peer->colors != before.colors || peer->clashes != before.clashes || peer->lower_bound != before.lower_bound ||
         peer->clique_size != before.clique_size;
}

static parcel *write_bulletin(const team *self, const gcolor_result *own, gcolor_status status,
                              const gcolor_error *text) {
  const color_bound *bound = &own->certificate;
  const int32_t *const parts[] = {own->clique, bound->witness.members, bound->detail.cells, own->coloring};
  const int64_t sizes[] = {own->clique_size, bound->witness.size, bound->detail.count,
                           own->colors > 0 ? own->items : 0};
  const size_t cells = (size_t)(sizes[0] + sizes[1] + sizes[2] + sizes[3]);
  parcel *content = parcel_create(self->task.post, sizeof(bulletin) + cells * sizeof(int32_t));
  if (!content) return NULL;
  bulletin *news = (bulletin *)content->body;
  *news = (bulletin){.report = report_of(self, own),
                     .bound_from = bound->source,
                     .clique_size = own->clique_size,
                     .witness_size = bound->witness.size,
                     .detail_count = bound->detail.count,
                     .is_last = self->has_left,
                     .signal = signal_received(),
                     .status = status,
                     .text = *text};
  for (int64_t part = 0, at = 0; part < 4; at += sizes[part++]) copy_ints(news->cells + at, parts[part], sizes[part]);
  return content;
}

static void publish(team *self, const gcolor_result *own) {
  parcel *content = NULL;
  for (int rank = self->first_contact; rank < self->end_of_contacts; rank++) {
    contact *peer = &self->contacts[rank], told = *peer;
    const bool is_news = learn(&told, own) || peer->is_owed_a_note;
    if (!is_news || peer->has_left || post_is_busy(self->task.post, rank, POST_BULLETIN)) continue;
    if (!content) content = write_bulletin(self, own, GCOLOR_OK, &self->note);
    post_send(self->task.post, rank, POST_BULLETIN, content);
    *peer = told;
    peer->is_owed_a_note = false;
  }
  parcel_release(content);
}

static void leave(team *self, const gcolor_result *own, gcolor_status status, const gcolor_error *error) {
  if (self->has_left) return;
  self->has_left = true;
  self->farewell_deadline = clock_seconds() + farewell_seconds;
  parcel *content = write_bulletin(self, own, status, status == GCOLOR_OK ? &self->note : error);
  for (int rank = self->first_contact; rank < self->end_of_contacts; rank++)
    post_send(self->task.post, rank, POST_BULLETIN, content);
  parcel_release(content);
}

/* Returns whether the note differs from the latest. Ranks mostly have the same to say, and once is enough. */
static bool keep_note(team *self, const char *text) {
  if (!*text || strcmp(text, self->note.message) == 0) return false;
  describe_failure(&self->note, "%s", text);
  return true;
}

/* On rank 0. A request to stop that the callback makes here, it makes again at the next event. */
static void heed(team *self, int rank, const bulletin *news, const gcolor_result *own) {
  self->task.reports[rank] = news->report;
  if (news->signal && !signal_received()) (void)raise(news->signal);
  if (news->status != GCOLOR_OK) {
    if (self->status == GCOLOR_OK)
      self->status = FAIL(&self->error, news->status, "rank %d: %s", rank, news->text.message);
  } else if (keep_note(self, news->text.message)) {
    gcolor_error text;
    describe_failure(&text, "rank %d: %s", rank, news->text.message);
    gcolor_result noted = *own;
    noted.note = text.message;
    (void)self->task.callback(GCOLOR_EVENT_NOTE, &noted, self->task.user);
  }
}

static void *receive(team *self, post_kind kind) {
  parcel_release(self->received);
  self->received = post_receive(self->task.post, kind);
  return self->received ? self->received->body : NULL;
}

static const gcolor_result *read_bulletin(team *self, const gcolor_result *own) {
  bulletin *news = receive(self, POST_BULLETIN);
  if (!news) return NULL;
  contact *peer = &self->contacts[self->received->sender];
  if (leads(self) && !peer->has_left) heed(self, self->received->sender, news, own);
  if (news->is_last) {
    peer->has_left = true;
    self->staying--;
  }
  int32_t *witness = news->cells + news->clique_size, *detail = witness + news->witness_size;
  self->theirs = (gcolor_result){.items = own->items,
                                 .coloring = detail + news->detail_count,
                                 .certificate = {news->report.lower_bound,
                                                 news->bound_from,
                                                 {witness, news->witness_size},
                                                 {detail, news->detail_count}},
                                 .colors = news->report.colors,
                                 .lower_bound = news->report.lower_bound,
                                 .clashes = news->report.clashes,
                                 .clique_size = news->clique_size,
                                 .clique = news->cells};
  learn(peer, &self->theirs);
  return &self->theirs;
}

static const gcolor_result *await_farewell(team *self, const gcolor_result *own) {
  leave(self, own, GCOLOR_OK, NULL);
  for (; self->staying > 0 && self->task.post->status == GCOLOR_OK; nap()) {
    if (signal_received())
      self->farewell_deadline = fmin(self->farewell_deadline, clock_seconds() + hurried_farewell_seconds);
    const gcolor_result *theirs = read_bulletin(self, own);
    if (theirs || clock_seconds() > self->farewell_deadline) return theirs;
  }
  return NULL;
}

static const gcolor_result *exchange(void *context, const gcolor_result *own, bool over) {
  team *self = context;
  if (over && leads(self)) return await_farewell(self, own);
  if (!over && clock_seconds() < self->next_poll) return NULL;
  const gcolor_result *theirs = read_bulletin(self, own);
  if (theirs) return theirs;
  publish(self, own);
  self->next_poll = clock_seconds() + poll_seconds;
  return NULL;
}

static int next_in_ring(const team *self) { return (self->task.own->rank + 1) % self->task.own->ranks; }

static bool migrant_is_due(void *context) {
  team *self = context;
  if (self->next_migration == 0) self->next_migration = clock_seconds() + migration_seconds;
  return clock_seconds() >= self->next_migration && !post_is_busy(self->task.post, next_in_ring(self), POST_MIGRANT);
}

static void send_migrant(void *context, const migrant *leaving) {
  team *self = context;
  const size_t bytes = (size_t)leaving->vertices * sizeof *leaving->coloring;
  parcel *content = parcel_create(self->task.post, sizeof(traveler) + bytes);
  if (!content) return;
  traveler *packed = (traveler *)content->body;
  packed->about = *leaving;
  memcpy(packed->coloring, leaving->coloring, bytes);
  post_send(self->task.post, next_in_ring(self), POST_MIGRANT, content);
  parcel_release(content);
  self->next_migration = clock_seconds() + migration_seconds;
}

static const migrant *receive_migrant(void *context, uint64_t fingerprint) {
  team *self = context;
  traveler *packed = receive(self, POST_MIGRANT);
  if (!packed || packed->about.fingerprint != fingerprint) return NULL;
  packed->about.coloring = packed->coloring;
  self->migrants++;
  return &packed->about;
}

static int on_event(gcolor_event event, const gcolor_result *so_far, void *user) {
  team *self = user;
  if (event == GCOLOR_EVENT_COLORING || event == GCOLOR_EVENT_BOUND) self->next_poll = 0;
  const bool is_new_note = event == GCOLOR_EVENT_NOTE && keep_note(self, so_far->note);
  const bool has_failed = self->status != GCOLOR_OK || self->task.post->status != GCOLOR_OK;
  if (!leads(self)) {
    self->contacts[0].is_owed_a_note |= is_new_note;
    return has_failed || signal_received() || self->staying == 0;
  }
  self->task.reports[0] = report_of(self, so_far);
  return self->task.callback(event, so_far, self->task.user) || has_failed;
}

/* A search that was cut short before it met the lists of colors has not failed by itself. */
static gcolor_status blame(const team *self, gcolor_status status, gcolor_error *error) {
  if (status != GCOLOR_OK && status != GCOLOR_NOT_FOUND) return status;
  if (self->status != GCOLOR_OK) return FAIL(error, self->status, "%s", self->error.message);
  if (self->task.post->status != GCOLOR_OK)
    return FAIL(error, self->task.post->status, "%s", self->task.post->error.message);
  return leads(self) ? status : GCOLOR_OK;
}

gcolor_status team_solve(const team_task *task, gcolor_result **result, gcolor_error *error) {
  const int ranks = task->own->ranks;
  team self = {.task = *task, .options = job_options(task->options, task->own)};
  self.first_contact = leads(&self) ? 1 : 0;
  self.end_of_contacts = leads(&self) ? ranks : 1;
  self.staying = self.end_of_contacts - self.first_contact;
  self.contacts = calloc((size_t)self.end_of_contacts, sizeof *self.contacts);
  const peer_link link = {exchange, migrant_is_due, send_migrant, receive_migrant, &self, leads(&self)};

  *result = NULL;
  gcolor_status status = self.contacts ? solve_with_peers(task->graph, &self.options, task->initial,
                                                          ranks > 1 ? &link : NULL, on_event, &self, result, error)
                                       : OUT_OF_MEMORY(error, "starting");
  status = blame(&self, status, error);
  const gcolor_result *own = *result ? *result : &(gcolor_result){0};
  leave(&self, own, status, error);
  if (task->reports) task->reports[0] = report_of(&self, own);
  parcel_release(self.received);
  free(self.contacts);
  return status;
}
