/* The work that the study times: the same orders to the solver's own kernels, wherever the workspaces lie. */
#ifndef GCOLOR_SOLVER_STUDY_WORK_H
#define GCOLOR_SOLVER_STUDY_WORK_H

#include "kernels/study.h"
#include "solver/study/study.h"

typedef enum { WORK_MALLOC, WORK_BUILD, WORK_GENERATION } work_kind;

typedef struct {
  work_kind kind;
  placement place;
  int32_t lanes;
  int32_t calls; /* of malloc, by each ant of WORK_MALLOC */
  bool gpu_only;
} workload;

/* What a part's measures share. */
typedef struct {
  const study_plan *plan;
  backend *device;
  stop_request stop;
  size_t heap_bytes;
  int32_t search_colors, count_bits; /* a generation adjusts both until its searches run their full length */
} study_setup;

heap_request request_in_calls(const study_plan *plan, int32_t calls);
colony_shape workload_shape(const study_setup *bench, const workload *work, int32_t ants);

/* Warms up and repeats. Takes `result` with its threads, and sets the outcome, colors, starved, times and checksum. */
gcolor_status time_workload(study_setup *bench, const workload *work, study_result *result, gcolor_error *error);

#endif
