#include "solver/bound/prover.h"

#include "base/arrays.h"
#include "base/tuning.h"

struct prover {
  prover_task task;
  stop_request stop;
  prover_findings found;
  int32_t *first_coloring, first_colors; /* of the component */
  int32_t *clique, clique_size;          /* in the component */
  int32_t clique_basis;                  /* the size of the whole graph's clique when that one was chosen */

  coloring_formula *formula; /* null where it was refused */
  int32_t trying;
  int64_t clause_budget, conflicts;
};

bool findings_create(prover_findings *findings, int32_t colors, int32_t vertices) {
  *findings = (prover_findings){.clique = new_ints(colors), .coloring = new_ints(vertices)};
  return findings->clique && findings->coloring;
}

void findings_destroy(prover_findings *findings) {
  free(findings->clique);
  free(findings->coloring);
}

static void note_clique(prover *proofs) {
  const vertex_set best = clique_search_best(proofs->task.lasting->cliques);
  prover_findings *found = &proofs->found;
  copy_ints(found->clique, best.members, found->clique_size = best.size);
  found->bound = larger(found->bound, best.size);
}

prover *prover_create(const prover_task *task, stop_request stop) {
  const int32_t vertices = task->component->graph->vertices;
  prover *proofs = malloc(sizeof *proofs);
  if (!proofs) return NULL;
  *proofs = (prover){.task = *task,
                     .stop = stop,
                     .first_coloring = new_ints(vertices),
                     .first_colors = task->component->colors,
                     .clique = new_ints(task->colors)};
  if (!findings_create(&proofs->found, task->colors, vertices) || !proofs->first_coloring || !proofs->clique) {
    prover_destroy(proofs);
    return NULL;
  }
  copy_ints(proofs->first_coloring, task->component->coloring, vertices);
  proofs->found.bound = task->bound;
  note_clique(proofs);
  return proofs;
}

void prover_destroy(prover *proofs) {
  if (!proofs) return;
  formula_destroy(proofs->formula);
  findings_destroy(&proofs->found);
  free(proofs->first_coloring);
  free(proofs->clique);
  free(proofs);
}

const prover_findings *prover_found(const prover *proofs) { return &proofs->found; }

/* Takes what the component has of the best clique or, if the reductions broke that up, looks for a larger one. */
static void choose_clique(prover *proofs) {
  const core_component *component = proofs->task.component;
  const prover_findings *found = &proofs->found;
  if (proofs->clique_basis == found->clique_size) return;
  proofs->clique_basis = found->clique_size;
  proofs->clique_size = 0;
  for (int32_t i = 0; i < found->clique_size; i++)
    if (sorted_contains(component->vertices, component->graph->vertices, found->clique[i]))
      proofs->clique[proofs->clique_size++] =
          (int32_t)count_below(component->vertices, component->graph->vertices, found->clique[i]);
  clique_search *search = NULL;
  if (proofs->clique_size == found->clique_size ||
      clique_search_create(component->graph, proofs->first_coloring, proofs->first_colors,
                           (vertex_set){proofs->clique, proofs->clique_size}, proofs->stop, &search,
                           NULL) != GCOLOR_OK ||
      !search)
    return;
  clique_search_advance(search, 5 * (int64_t)CLIQUE_SLICE, proofs->stop);
  const vertex_set best = clique_search_best(search);
  copy_ints(proofs->clique, best.members, proofs->clique_size = best.size);
  clique_search_destroy(search);
}

static void drop_formula(prover *proofs) {
  formula_destroy(proofs->formula);
  proofs->formula = NULL;
}

static void pose_formula(prover *proofs, int32_t colors, int64_t clause_budget) {
  const gcolor_graph *graph = proofs->task.component->graph;
  if (proofs->trying == colors && (proofs->formula || proofs->clause_budget >= clause_budget)) return;
  drop_formula(proofs);
  proofs->trying = colors;
  proofs->clause_budget = clause_budget;
  proofs->conflicts = 0;
  if (graph->edges > clause_budget) return;
  choose_clique(proofs);
  /* Of a clique with more members than colors, the formula finds that the next member has no color. */
  const vertex_set clique = {proofs->clique, smaller(proofs->clique_size, colors)};
  proofs->formula = formula_create(graph, clique, colors, clause_budget, proofs->stop);
}

/* Climbs from the bound, since each refutation costs far less than the next, and raises the bound on the way. The last
   either meets the best coloring or finds a better one. */
static bool advance_sat(prover *proofs, int32_t colors, bool patient) {
  prover_findings *found = &proofs->found;
  while (found->bound < colors && !found->colors && !proofs->task.lasting->sat_starved) {
    const bool hope = colors - found->bound <= larger(5, found->bound / 8);
    const int32_t trying = hope ? larger(found->bound, proofs->task.enough) : found->bound;
    if (trying >= colors) return false;
    pose_formula(proofs, trying, hope ? MOST_CLAUSES : MOST_CLAUSES_WITHOUT_HOPE);
    if (!proofs->formula || (!hope && proofs->conflicts >= MOST_CONFLICTS_WITHOUT_HOPE)) return false;
    int64_t conflicts = SAT_SLICE / (formula_clauses(proofs->formula) + 100000);
    if (patient && hope) conflicts += 4 * proofs->conflicts;
    if (conflicts > INT32_MAX) conflicts = INT32_MAX;
    proofs->conflicts += conflicts;
    const sat_answer answer = formula_solve(proofs->formula, (int32_t)conflicts, found->coloring, &found->colors);
    if (answer == SAT_OUT_OF_MEMORY) {
      drop_formula(proofs);
      proofs->task.lasting->sat_starved = true;
    }
    if (answer != SAT_REFUTED) return answer == SAT_UNDECIDED;
    found->bound = found->sat_bound = trying + 1;
    if (patient) return true;
  }
  return false;
}

bool prover_step(prover *proofs, int32_t colors, bool patient) {
  int32_t *slices = &proofs->task.lasting->clique_slices;
  if (*slices > 0) {
    *slices = clique_search_advance(proofs->task.lasting->cliques, CLIQUE_SLICE, proofs->stop) ? *slices - 1 : 0;
    const int32_t before = proofs->found.bound;
    note_clique(proofs);
    if (proofs->found.bound > before) return true; /* a formula would soon be out of date */
  }
  return advance_sat(proofs, colors, patient && *slices == 0) || *slices > 0;
}
