#include "cli/solve/proof.h"

#include "base/error.h"
#include "cli/signals.h"
#include "cli/streams.h"
#include "solver/bound/sat/refutation.h"

#include <limits.h>

typedef struct {
  char formula[PATH_MAX + 8], proof[PATH_MAX + 8];
} proof_paths;

/* A name that is cut short here is still too long to be written. */
static proof_paths paths_of(const char *name) {
  proof_paths paths;
  (void)snprintf(paths.formula, sizeof paths.formula, "%.*s.cnf", PATH_MAX, name);
  (void)snprintf(paths.proof, sizeof paths.proof, "%.*s.drat", PATH_MAX, name);
  return paths;
}

gcolor_status proof_check_name(const char *name, const char *const *others, int count, gcolor_error *error) {
  if (!name[0] || is_standard_stream(name))
    return FAIL(error, GCOLOR_BAD_OPTION, "--sat-proof needs a NAME, for the two files NAME.cnf and NAME.drat");
  const proof_paths paths = paths_of(name);
  TRY(output_check(paths.formula, others, count, &(bool){false}, error));
  return output_check(paths.proof, others, count, &(bool){false}, error);
}

typedef struct {
  proof_paths paths;
  problem posed;
  const color_bound *bound;
  FILE *formula;
  bool is_complete;
  gcolor_status status; /* the first failure, which `error` describes */
  gcolor_error *error;
} proof_job;

static bool poll_signals(void *context) {
  (void)context;
  return signal_received();
}

static bool print_proof(FILE *stream, const void *content) {
  proof_job *job = *(proof_job *const *)content;
  job->status = write_refutation(&job->posed, job->bound, job->formula, stream, (stop_request){poll_signals, NULL},
                                 &job->is_complete, job->error);
  return job->is_complete && fflush(job->formula) == 0 && !ferror(job->formula);
}

/* The proof is written within the writing of the formula, so that neither file is replaced until both are whole. */
static bool print_formula(FILE *stream, const void *content) {
  proof_job *job = *(proof_job *const *)content;
  gcolor_error error;
  job->formula = stream;
  const gcolor_status status = output_write(job->paths.proof, print_proof, content, &error);
  if (status != GCOLOR_OK && job->status == GCOLOR_OK) job->status = FAIL(job->error, status, "%s", error.message);
  return job->status == GCOLOR_OK;
}

static const char *why_no_proof(const color_bound *bound) {
  if (rests_on_lists(bound)) return "the bound rests on the lists of allowed colors";
  if (bound->source == BOUND_EXHAUSTIVE) return "the bound rests on an exhaustive search";
  return bound->source == BOUND_SAT ? NULL : "the bound needs none, since gcolor verify checks it from the JSON result";
}

gcolor_status proof_write(const char *name, const run_report *run, bool quiet, gcolor_error *error) {
  proof_job made = {.paths = paths_of(name), .bound = &run->result->certificate, .error = error}, *job = &made;
  const char *reason = why_no_proof(job->bound);
  gcolor_status status = GCOLOR_OK;
  if (!reason) {
    gcolor_error failure;
    TRY(problem_create(run->items->graph, &run->call->options, &job->posed, error));
    status = output_write(job->paths.formula, print_formula, (const void *)&job, &failure);
    problem_destroy(&job->posed);
    if (status != GCOLOR_OK && signal_received()) reason = "the run was interrupted";
    if (status != GCOLOR_OK && !reason)
      return job->status != GCOLOR_OK ? job->status : FAIL(error, status, "%s", failure.message);
  }
  if (!quiet && reason) (void)fprintf(stderr, "c wrote no SAT proof: %s\n", reason);
  if (!quiet && !reason) (void)fprintf(stderr, "c wrote %s and %s\n", job->paths.formula, job->paths.proof);
  return GCOLOR_OK;
}
