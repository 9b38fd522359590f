#include "cli/mpi/post.h"

#include "base/clock.h"
#include "base/error.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

struct transfer {
  transfer *next;
  MPI_Request request;
  parcel *content;
  int rank;
  post_kind kind;
};

gcolor_status mpi_status(int code, gcolor_error *error) {
  if (code == MPI_SUCCESS) return GCOLOR_OK;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  (void)MPI_Error_string(code, text, &length);
  return FAIL(error, GCOLOR_DEVICE_FAILED, "MPI failed: %s", text);
}

void nap(void) { (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL); }

static bool works(const post_office *post) { return post->status == GCOLOR_OK; }

static bool succeeds(post_office *post, int code) {
  if (works(post)) post->status = mpi_status(code, &post->error);
  return works(post);
}

static void *allocate(post_office *post, size_t bytes) {
  void *memory = works(post) && bytes / sizeof(uint32_t) < INT_MAX ? calloc(1, bytes) : NULL;
  if (!memory && works(post)) post->status = OUT_OF_MEMORY(&post->error, "passing a message between ranks");
  return memory;
}

parcel *parcel_create(post_office *post, size_t bytes) {
  const size_t words = (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t);
  parcel *made = allocate(post, sizeof *made + words * sizeof(uint32_t));
  if (made) *made = (parcel){.holders = 1, .words = (int)words};
  return made;
}

void parcel_release(parcel *held) {
  if (held && --held->holders == 0) free(held);
}

static transfer *add_transfer(post_office *post, transfer **list, int rank, post_kind kind, parcel *content) {
  transfer *added = content ? allocate(post, sizeof *added) : NULL;
  if (!added) return NULL;
  while (*list) list = &(*list)->next;
  *added = (transfer){.request = MPI_REQUEST_NULL, .content = content, .rank = rank, .kind = kind};
  content->holders++;
  return *list = added;
}

/* Removes the first finished transfer of that kind, and hands over its parcel. */
static parcel *take_finished(post_office *post, transfer **list, post_kind kind) {
  for (; *list && works(post); list = &(*list)->next) {
    transfer *entry = *list;
    int finished = 0;
    if (entry->kind != kind || !succeeds(post, MPI_Test(&entry->request, &finished, MPI_STATUS_IGNORE)) || !finished)
      continue;
    parcel *content = entry->content;
    *list = entry->next;
    free(entry);
    return content;
  }
  return NULL;
}

static void forget_delivered(post_office *post, post_kind kind) {
  for (parcel *sent; (sent = take_finished(post, &post->outgoing, kind));) parcel_release(sent);
}

bool post_is_busy(const post_office *post, int rank, post_kind kind) {
  for (const transfer *entry = post->outgoing; entry; entry = entry->next)
    if (entry->rank == rank && entry->kind == kind) return true;
  return false;
}

/* A synchronous send finishes only once it has been matched, which post_is_busy and post_close rely on. */
void post_send(post_office *post, int rank, post_kind kind, parcel *content) {
  transfer *entry = add_transfer(post, &post->outgoing, rank, kind, content);
  if (!entry) return;
  // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): take_finished tests the request until it is finished
  succeeds(post,
           MPI_Issend(content->body, content->words, MPI_UINT32_T, rank, (int)kind, MPI_COMM_WORLD, &entry->request));
}

static bool start_receiving(post_office *post, post_kind kind) {
  int found = 0, words = 0;
  MPI_Message message;
  MPI_Status about;
  if (!works(post) ||
      !succeeds(post, MPI_Improbe(MPI_ANY_SOURCE, (int)kind, MPI_COMM_WORLD, &found, &message, &about)) || !found ||
      !succeeds(post, MPI_Get_count(&about, MPI_UINT32_T, &words)))
    return false;
  parcel *content = parcel_create(post, (size_t)words * sizeof(uint32_t));
  transfer *entry = add_transfer(post, &post->incoming, about.MPI_SOURCE, kind, content);
  if (entry) {
    content->sender = about.MPI_SOURCE;
    succeeds(post, MPI_Imrecv(content->body, words, MPI_UINT32_T, &message, &entry->request));
  }
  parcel_release(content);
  return works(post);
}

parcel *post_receive(post_office *post, post_kind kind) {
  forget_delivered(post, kind);
  parcel *arrived = take_finished(post, &post->incoming, kind);
  while (!arrived && start_receiving(post, kind)) arrived = take_finished(post, &post->incoming, kind);
  return arrived;
}

/* A rank enters the barrier once all that it sent has been matched. When all have, nothing is left to arrive. */
gcolor_status post_close(post_office *post, double seconds, gcolor_error *error) {
  const double deadline = clock_seconds() + seconds;
  MPI_Request barrier = MPI_REQUEST_NULL;
  for (int entered = 0, passed = 0; works(post); nap()) {
    for (post_kind kind = 0; kind < POST_KINDS; kind++)
      for (parcel *late; (late = post_receive(post, kind));) parcel_release(late);
    if (!entered && !post->outgoing) entered = succeeds(post, MPI_Ibarrier(MPI_COMM_WORLD, &barrier));
    if (entered && succeeds(post, MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE)) && passed && !post->incoming)
      return GCOLOR_OK;
    if (clock_seconds() > deadline)
      return FAIL(error, GCOLOR_DEVICE_FAILED, "a rank has not answered for %g s since the run ended", seconds);
  }
  *error = post->error;
  return post->status;
}
