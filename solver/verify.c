#include "solver/verify.h"

#include "base/error.h"
#include "solver/bound/bound.h"

gcolor_status verify_coloring(const gcolor_graph *graph, const gcolor_options *options, const int32_t *colors,
                              coloring_verdict *verdict, gcolor_error *error) {
  problem posed;
  TRY(problem_create(graph, options, &posed, error));
  const gcolor_status status = check_coloring(&posed, colors, verdict, error);
  problem_destroy(&posed);
  return status;
}

gcolor_status verify_clique(const gcolor_graph *graph, const gcolor_options *options, const int32_t *clique,
                            int32_t size, fault_list *strangers, gcolor_error *error) {
  problem posed;
  TRY(problem_create(graph, options, &posed, error));
  gcolor_status status = GCOLOR_OK;
  for (int32_t i = 0; i < size && status == GCOLOR_OK; i++)
    if (clique[i] < 0 || clique[i] >= posed.items)
      status = FAIL(error, GCOLOR_BAD_INPUT, "the clique holds item %d, outside 0..%d", clique[i], posed.items - 1);
  if (status == GCOLOR_OK) *strangers = find_strangers(&posed, (vertex_set){clique, size});
  problem_destroy(&posed);
  return status;
}
