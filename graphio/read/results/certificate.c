#include "graphio/read/results/certificate.h"

#include <stdlib.h>

span text_of_json(const json_t *value, number_text *room) {
  if (json_is_string(value)) return (span){json_string_value(value), json_string_length(value)};
  if (json_is_integer(value) && json_integer_value(value) >= 0) return span_of_number(json_integer_value(value), room);
  return span_of("?");
}

gcolor_status item_of_json(const item_finder *finder, const json_t *value, int32_t *item) {
  const bool is_edge = finder->items->ends;
  if (json_is_array(value) != is_edge)
    return REFUSE(finder->in, "this result was made %s --color-edges", is_edge ? "without" : "with");
  number_text rooms[2];
  const span names[2] = {text_of_json(is_edge ? json_array_get(value, 0) : value, &rooms[0]),
                         text_of_json(json_array_get(value, 1), &rooms[1])};
  return find_item(finder, names, item);
}

static gcolor_status take_items(const item_finder *finder, const json_t *names, int32_t **items, int32_t *count) {
  const size_t size = json_array_size(names);
  if (!size) return GCOLOR_OK;
  if (size > INT32_MAX || !(*items = malloc(size * sizeof **items))) return OUT_OF_MEMORY(finder->in->error, "reading");
  *count = (int32_t)size;
  for (size_t i = 0; i < size; i++) TRY(item_of_json(finder, json_array_get(names, i), *items + i));
  return GCOLOR_OK;
}

/* Some programs write 7 back as 7.0. */
static gcolor_status take_count(const input *in, const json_t *value, const char *key, int32_t *count) {
  const double number = json_number_value(value);
  if (!json_is_number(value) || number < 0 || number > INT32_MAX || number != (int32_t)number)
    return REFUSE_AT(in, 0, "\"%s\" holds what is not a whole number from 0 to %d", key, INT32_MAX);
  *count = (int32_t)number;
  return GCOLOR_OK;
}

static gcolor_status append_count(const input *in, const json_t *value, const char *key, int_array *detail) {
  int32_t count = 0;
  TRY(take_count(in, value, key, &count));
  return append_int(detail, count, in->error);
}

static gcolor_status append_counts(const input *in, const json_t *owner, const char *key, size_t length,
                                   int_array *detail) {
  const json_t *values = json_object_get(owner, key);
  if (!json_is_array(values) || json_array_size(values) != length)
    return REFUSE_AT(in, 0, "\"%s\" is not an array of %zu numbers", key, length);
  for (size_t i = 0; i < length; i++) TRY(append_count(in, json_array_get(values, i), key, detail));
  return GCOLOR_OK;
}

static gcolor_status append_node(const input *in, const json_t *node, stored_certificate *stored) {
  int_array *detail = &stored->detail;
  if (!json_object_get(node, "pair")) return append_counts(in, node, "weights", (size_t)stored->item_count, detail);
  TRY(append_counts(in, node, "pair", 2, detail));
  detail->data[detail->count - 2] = ~detail->data[detail->count - 2];
  return GCOLOR_OK;
}

static gcolor_status take_certificate(const item_finder *finder, const json_t *given, stored_certificate *stored) {
  const input *in = finder->in;
  const char *kind = json_string_value(json_object_get(given, "kind"));
  const json_t *clique_size = json_object_get(given, "clique_size"), *nodes = json_object_get(given, "nodes");
  if (!kind) return REFUSE_AT(in, 0, "\"kind\" is missing");
  stored->kind = excerpt_of(span_of(kind));
  TRY(take_count(in, json_object_get(given, "bound"), "bound", &stored->bound));
  TRY(take_items(finder, json_object_get(given, "items"), &stored->items, &stored->item_count));
  if (clique_size) TRY(append_count(in, clique_size, "clique_size", &stored->detail));
  if (json_object_get(given, "layers")) TRY(append_counts(in, given, "layers", (size_t)stored->bound, &stored->detail));
  if (json_object_get(given, "weights"))
    TRY(append_counts(in, given, "weights", (size_t)stored->item_count, &stored->detail));
  for (size_t i = 0; i < json_array_size(nodes); i++) TRY(append_node(in, json_array_get(nodes, i), stored));
  return GCOLOR_OK;
}

gcolor_status take_evidence(input *in, const item_finder *finder, const json_t *result, stored_coloring *coloring) {
  const json_t *clique = json_object_get(result, "clique"), *given = json_object_get(result, "certificate");
  const json_t *lower_bound = json_object_get(result, "lower_bound");
  if (json_array_size(clique) > (size_t)finder->items->count) return REFUSE(in, "the clique is larger than the graph");
  TRY(take_items(finder, clique, &coloring->clique, &coloring->clique_size));
  if (json_is_number(lower_bound)) coloring->lower_bound = json_number_value(lower_bound);
  coloring->is_called_optimal = json_is_true(json_object_get(result, "optimal"));
  if (!given || json_is_null(given)) return GCOLOR_OK;
  stored_certificate *stored = &coloring->certificate;
  gcolor_error *error = in->error;
  stored->is_given = true;
  in->error = &stored->flaw;
  const gcolor_status status = take_certificate(finder, given, stored);
  in->error = error;
  return status == GCOLOR_NO_MEMORY ? OUT_OF_MEMORY(error, "reading") : GCOLOR_OK;
}
