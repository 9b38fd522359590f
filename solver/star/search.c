/* In a step each ant does a counted slice of work, and they meet only between steps. So the cores change no result. */
#include "solver/star/search.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/tuning.h"
#include "solver/star/ant.h"
#include "solver/star/starts.h"
#include "solver/star/tuning.h"

#include <inttypes.h>

#define GIB 0x1p30

typedef struct {
  solver_run *run;
  star_prover *prover;
  star_layout layout;
  star_ant *ants;
  int64_t count;
  int64_t slice;
  int64_t wave; /* the first of the ants that are running */
} star_search;

static gcolor_status count_ants(const solver_run *run, int64_t *count, gcolor_error *error) {
  search_report *report = &run->result->search;
  const int64_t each = star_ant_bytes(run->posed.graph, run->result->colors);
  const int64_t shared = star_layout_bytes(run->posed.graph), room = memory_bytes() - shared;
  const int64_t modest = (room / 2 < STAR_ANTS_BYTES ? room / 2 : STAR_ANTS_BYTES) / each;
  *count = run->options.threads ? run->options.threads : modest < 1 ? 1 : modest < report->jobs ? modest : report->jobs;
  if (*count > room / each)
    return FAIL(error, GCOLOR_NO_MEMORY,
                "the search of --star takes %.1f GiB with %" PRId64 " ant%s, and there are %.1f GiB of memory; %s",
                ((double)*count * (double)each + (double)shared) / GIB, *count, *count == 1 ? "" : "s",
                (double)memory_bytes() / GIB, *count == 1 ? "--time-limit 0 needs none" : "lower --threads");
  report->workspace_bytes = (size_t)(*count * each);
  return GCOLOR_OK;
}

static gcolor_status create_ants(star_search *search, gcolor_error *error) {
  solver_run *run = search->run;
  const double began = clock_seconds();
  int64_t count = 0;
  TRY(count_ants(run, &count, error));
  work_meter meter = {.request = run_halting(run)};
  bool ready = star_layout_create(run->posed.graph, run->result->colors, &meter, &search->layout) &&
               (search->ants = new_array(count, sizeof *search->ants));
  for (; ready && search->count < count && !poll_after(&meter, 1000 + (int64_t)run->posed.items); search->count++) {
    const uint64_t seed = scramble(scramble((uint64_t)run->options.seed + SPLITMIX_STEP) + (uint64_t)search->count);
    ready = star_ant_create(&search->layout, seed, &search->ants[search->count]);
  }
  if (meter.stopped) return GCOLOR_OK;
  if (!ready) return OUT_OF_MEMORY(error, "starting the search");
  run->result->search.threads = count;
  run->result->search.lanes = 1;
  run->result->search.seconds.allocate += clock_seconds() - began;
  return GCOLOR_OK;
}

static int64_t advance_ants(void *context, int64_t first, int64_t end) {
  const star_search *search = context;
  const gcolor_result *result = search->run->result;
  const int32_t enough = larger(result->lower_bound, run_target(search->run));
  int64_t moves = 0;
  for (int64_t i = search->wave + first; i < search->wave + end; i++) {
    const int64_t quarters = result->items <= TINY_ITEMS ? STAR_TINY_PROVER_QUARTERS : STAR_PROVER_QUARTERS;
    const int64_t proving = i == 0 ? search->slice / 4 * quarters : 0;
    if (proving) star_prover_advance(search->prover, result->lower_bound, result->colors, proving);
    star_ant ant = search->ants[i]; /* neighbors in the array would share cache lines */
    star_ant_advance(&ant, (star_coloring){result->coloring, result->colors}, enough, search->slice - proving);
    moves += ant.moves - search->ants[i].moves;
    search->ants[i] = ant;
  }
  return moves;
}

/* With more ants than cores they run in waves, and the run is polled between those. */
static void run_ants(star_search *search) {
  search_report *report = &search->run->result->search;
  const double began = clock_seconds();
  for (search->wave = 0; search->wave < search->count; search->wave += report->jobs) {
    if (search->wave > 0 && !star_run_goes_on(search->run)) break;
    const int32_t ants = smaller(report->jobs, (int32_t)(search->count - search->wave));
    report->moves += share_by_stretches(ants, ants, 1, advance_ants, search);
  }
  report->seconds.search += clock_seconds() - began;
}

static gcolor_status offer_findings(const star_search *search, gcolor_error *error) {
  solver_run *run = search->run;
  search_report *report = &run->result->search;
  const star_ant *leader = search->ants, *end = search->ants + search->count;
  for (const star_ant *ant = search->ants; ant < end; ant++)
    if (ant->best_colors < leader->best_colors) leader = ant;
  const int32_t trying = smaller(leader->best_colors, run->result->colors) - 1;
  if (report->trying != trying) report->conflicts = 0;
  report->trying = trying;
  for (const star_ant *ant = search->ants; ant < end; ant++)
    if (ant->trying == trying && ant->phase == ANT_REPAIRING &&
        (report->conflicts == 0 || ant->fewest_faults < report->conflicts))
      report->conflicts = ant->fewest_faults;
  if (leader->best_colors < run->result->colors) TRY(run_offer_coloring(run, leader->best, error));
  return run_offer_bound(run, star_prover_best(search->prover), error);
}

gcolor_status search_star_colorings(solver_run *run, star_prover *prover, gcolor_error *error) {
  TRY(run_open_device(run, error));
  star_search search = {.run = run, .prover = prover, .slice = STAR_FIRST_SLICE};
  gcolor_status status = create_ants(&search, error);
  while (status == GCOLOR_OK && star_run_goes_on(run)) {
    const int32_t target = run_target(run);
    run_ants(&search);
    run->result->search.generations++;
    run->steps++;
    status = offer_findings(&search, error);
    note_refuted_target(run, target);
    search.slice = 2 * search.slice < STAR_SLICE ? 2 * search.slice : STAR_SLICE;
  }
  for (int64_t i = 0; i < search.count; i++) star_ant_destroy(&search.ants[i]);
  free(search.ants);
  star_layout_destroy(&search.layout);
  return status;
}
