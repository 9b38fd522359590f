#include "cli/mpi/job.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "cli/mpi/post.h"
#include "kernels/device.h"

#include <limits.h>
#include <math.h>
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

enum { ABSENT = -1 };

typedef struct {
  bool has_graph, is_transposed;
  item_kind listed_items, sized_items;
  gcolor_options options;
  int32_t vertices, columns;
  int64_t edges;
  /* The cells of the arrays that a graph may lack, or ABSENT. */
  int64_t list_offsets, list_colors, weights, sizes, group_cells;
} job_header;

static gcolor_status count_core_sharers(MPI_Comm node, int *sharers, gcolor_error *error) {
  int ranks = 0;
  TRY(mpi_status(MPI_Comm_size(node, &ranks), error));
  cpu_set_t own, *masks = calloc((size_t)ranks, sizeof *masks);
  if (!masks) return OUT_OF_MEMORY(error, "starting");
  /* With more cores than a cpu_set_t holds, the ranks are taken to share them all. */
  if (sched_getaffinity(0, sizeof own, &own) != 0) {
    CPU_ZERO(&own);
    CPU_SET(0, &own);
  }
  const int code = MPI_Allgather(&own, sizeof own, MPI_BYTE, masks, sizeof own, MPI_BYTE, node);
  for (int rank = 0; rank < ranks; rank++) {
    CPU_AND(&masks[rank], &masks[rank], &own);
    *sharers += CPU_COUNT(&masks[rank]) > 0;
  }
  free(masks);
  return mpi_status(code, error);
}

gcolor_status find_seat(seat *own, gcolor_error *error) {
  *own = (seat){0};
  MPI_Comm node;
  TRY(mpi_status(MPI_Comm_rank(MPI_COMM_WORLD, &own->rank), error));
  TRY(mpi_status(MPI_Comm_size(MPI_COMM_WORLD, &own->ranks), error));
  TRY(mpi_status(MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, own->rank, MPI_INFO_NULL, &node), error));
  TRY(mpi_status(MPI_Comm_rank(node, &own->place_on_node), error));
  TRY(count_core_sharers(node, &own->sharing_cores, error));
  return mpi_status(MPI_Comm_free(&node), error);
}

/* The others wait here for as long as rank 0 reads, or runs another command. */
static gcolor_status broadcast_header(job_header *header, gcolor_error *error) {
  MPI_Request request;
  int code = MPI_Ibcast(header, sizeof *header, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
  for (int done = 0; code == MPI_SUCCESS && !done; nap()) code = MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it does not know that MPI_Test finishes a request
  return mpi_status(code, error);
}

/* In pieces, since MPI counts in int. */
static gcolor_status broadcast(void *cells, int64_t count, size_t cell_bytes, gcolor_error *error) {
  const size_t bytes = count == ABSENT ? 0 : (size_t)count * cell_bytes, most = 1 << 30;
  for (size_t done = 0; done < bytes; done += most)
    TRY(mpi_status(
        MPI_Bcast((char *)cells + done, (int)(bytes - done < most ? bytes - done : most), MPI_BYTE, 0, MPI_COMM_WORLD),
        error));
  return GCOLOR_OK;
}

/* `graph` is null on a rank that has no room for it. */
static gcolor_status broadcast_graph(const job_header *header, const gcolor_graph *graph, int rank,
                                     gcolor_error *error) {
  int starved = graph ? INT_MAX : rank;
  TRY(mpi_status(MPI_Allreduce(MPI_IN_PLACE, &starved, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD), error));
  if (!graph || starved != INT_MAX)
    return FAIL(error, GCOLOR_NO_MEMORY, "rank %d: out of memory for the graph", starved);
  TRY(broadcast(graph->first, (int64_t)header->vertices + 1, sizeof *graph->first, error));
  TRY(graph->bits ? broadcast(graph->bits, (int64_t)graph->vertices * graph->words, sizeof *graph->bits, error)
                  : broadcast(graph->neighbors, 2 * header->edges, sizeof *graph->neighbors, error));
  TRY(broadcast(graph->first_allowed, header->list_offsets, sizeof *graph->first_allowed, error));
  TRY(broadcast(graph->allowed, header->list_colors, sizeof *graph->allowed, error));
  TRY(broadcast(graph->weights, header->weights, sizeof *graph->weights, error));
  TRY(broadcast(graph->sizes, header->sizes, sizeof *graph->sizes, error));
  return broadcast(graph->groups, header->group_cells, sizeof *graph->groups, error);
}

gcolor_status job_announce(const gcolor_options *options, const gcolor_graph *graph, gcolor_error *error) {
  if (!graph) return broadcast_header(&(job_header){0}, error);
  const int64_t lists = graph_count_items(graph, graph->listed_items);
  job_header header = {.has_graph = true,
                       .is_transposed = graph->is_transposed,
                       .listed_items = graph->listed_items,
                       .sized_items = graph->sized_items,
                       .options = *options,
                       .vertices = graph->vertices,
                       .columns = graph->columns,
                       .edges = graph->edges,
                       .list_offsets = graph->first_allowed ? lists + 1 : ABSENT,
                       .list_colors = graph->first_allowed ? graph->first_allowed[lists] : ABSENT,
                       .weights = graph->weights ? 2 * graph->edges : ABSENT,
                       .sizes = graph->sizes ? graph_count_items(graph, graph->sized_items) : ABSENT,
                       .group_cells = graph->groups && options->slots ? graph->group_cells : ABSENT};
  TRY(broadcast_header(&header, error));
  return broadcast_graph(&header, graph, 0, error);
}

static void *room_for(int64_t count, size_t cell_bytes, bool *is_starved) {
  void *cells = count == ABSENT ? NULL : new_array(count, cell_bytes);
  *is_starved |= count != ABSENT && !cells;
  return cells;
}

static gcolor_graph *make_room(const job_header *header) {
  gcolor_graph *graph = suits_bits(header->vertices, header->edges)
                            ? graph_allocate_bits(header->vertices)
                            : graph_allocate(header->vertices, 2 * header->edges);
  if (!graph) return NULL;
  graph->edges = header->edges;
  graph->columns = header->columns;
  graph->is_transposed = header->is_transposed;
  graph->listed_items = header->listed_items;
  graph->sized_items = header->sized_items;
  bool is_starved = false;
  graph->first_allowed = room_for(header->list_offsets, sizeof *graph->first_allowed, &is_starved);
  graph->allowed = room_for(header->list_colors, sizeof *graph->allowed, &is_starved);
  graph->weights = room_for(header->weights, sizeof *graph->weights, &is_starved);
  graph->sizes = room_for(header->sizes, sizeof *graph->sizes, &is_starved);
  graph->groups = room_for(header->group_cells, sizeof *graph->groups, &is_starved);
  graph->group_cells = graph->groups ? header->group_cells : 0;
  if (!is_starved) return graph;
  gcolor_graph_destroy(graph);
  return NULL;
}

gcolor_status job_await(const seat *own, gcolor_options *options, gcolor_graph **graph, gcolor_error *error) {
  job_header header = {0};
  *graph = NULL;
  TRY(broadcast_header(&header, error));
  if (!header.has_graph) return GCOLOR_OK;
  *options = header.options;
  *graph = make_room(&header);
  return broadcast_graph(&header, *graph, own->rank, error);
}

/* Far apart, so that runs with neighboring seeds share none, and yet exact in a JSON reader's doubles. */
int64_t seed_of_rank(int64_t seed, int rank) {
  return (int64_t)(((uint64_t)seed + ((uint64_t)rank << 32)) & INT64_MAX);
}

gcolor_options job_options(const gcolor_options *given, const seat *own) {
  gcolor_options options = *given;
  options.seed = seed_of_rank(options.seed, own->rank);
  int gpus = 0;
  const bool searches = options_time_limit(&options) > 0;
  if (searches && options.backend != BACKEND_CPU && gpu_count(&gpus, NULL) == GCOLOR_OK && gpus > 0) {
    if (!options.device_is_given) options.device = own->place_on_node % gpus;
  } else if (!options.jobs && own->sharing_cores > 1) {
    /* The mask and the quota are common to these ranks, but OMP_NUM_THREADS counts for each. */
    options.jobs = smaller(usable_cores(0), larger(1, available_cores() / own->sharing_cores));
  }
  /* Rank 0 alone keeps the budget, and has the last word on the coloring. */
  if (own->rank > 0) {
    if (searches) options.time_limit = options.patience = INFINITY;
    options.generations = 0;
    options.balance = false;
  }
  return options;
}
