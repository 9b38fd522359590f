#include "output/certificate.h"

#include "output/json.h"

json_t *items_to_json(const item_list *items, const int32_t *chosen, int32_t count) {
  json_t *array = json_array();
  int failed = 0;
  for (int32_t i = 0; i < count && !failed; i++)
    failed = json_array_append_new(array, item_to_json(items, chosen ? chosen[i] : i));
  return filled_or_null(array, failed);
}

static json_t *tree_to_json(const color_bound *bound) {
  json_t *nodes = json_array();
  int failed = 0;
  for (const int32_t *cell = bound->detail.cells, *end = cell + bound->detail.count; cell < end && !failed;) {
    const bool is_fork = *cell < 0;
    json_t *node = is_fork ? json_pack("{s[ii]}", "pair", ~cell[0], cell[1])
                           : json_pack("{so}", "weights", ints_to_json(cell, bound->witness.size));
    failed = json_array_append_new(nodes, node);
    cell += is_fork ? 2 : bound->witness.size;
  }
  return filled_or_null(nodes, failed);
}

/* Nonzero if it failed. */
static int add_detail(json_t *object, const color_bound *bound) {
  const bound_detail detail = bound->detail;
  if (detail.count == 0) return 0;
  if (bound->source == BOUND_SAT) return json_object_set_new(object, "clique_size", json_integer(detail.cells[0]));
  if (bound->source == BOUND_BRANCHING) return json_object_set_new(object, "nodes", tree_to_json(bound));
  const char *key = bound->source == BOUND_MYCIELSKI ? "layers" : "weights";
  return json_object_set_new(object, key, ints_to_json(detail.cells, detail.count));
}

json_t *certificate_to_json(const item_list *items, const color_bound *bound) {
  if (bound->colors == 0) return json_null();
  json_t *object = json_pack("{ss si so}", "kind", bound_source_names[bound->source], "bound", bound->colors, "items",
                             items_to_json(items, bound->witness.members, bound->witness.size));
  return filled_or_null(object, add_detail(object, bound));
}
