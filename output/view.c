#include "output/view.h"

void list_phases(const result_view *view, phase_time phases[PHASE_COUNT]) {
  const search_report *search = &view->result->search;
  phases[0] = (phase_time){"read", view->items->graph->read_seconds};
  phases[1] = (phase_time){"context", search->seconds.context};
  phases[2] = (phase_time){"module", search->seconds.module};
  phases[3] = (phase_time){"allocate", search->seconds.allocate};
  phases[4] = (phase_time){"transfer", search->seconds.transfer};
  phases[5] = (phase_time){"build", search->seconds.build};
  phases[6] = (phase_time){"search", search->seconds.search};
}

const char *item_noun(const item_list *items, int64_t count) {
  if (items->ends) return count == 1 ? "edge" : "edges";
  if (items->graph->is_transposed) return count == 1 ? "row" : "rows";
  if (items->graph->columns) return count == 1 ? "column" : "columns";
  return count == 1 ? "vertex" : "vertices";
}
