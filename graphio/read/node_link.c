/* JSON: the node-link form of NetworkX, D3 and others, or an object that gives each vertex an array of neighbors. */
#include "graphio/read/json_input.h"
#include "graphio/read/weights.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

static const json_t *first_member(const json_t *object, const char *const *keys) {
  while (*keys && !json_object_get(object, *keys)) keys++;
  return *keys ? json_object_get(object, *keys) : NULL;
}

static const json_t *id_of(const json_t *node) {
  static const char *const keys[] = {"id", "key", "name", NULL};
  return json_is_object(node) ? first_member(node, keys) : node;
}

/* A number, or a tuple such as a grid's [0, 1], goes by its text. Gives -1 for a name that may not be added. */
static gcolor_status vertex_of(reader *r, const json_t *id, bool may_add, int32_t *vertex) {
  char *text = json_is_string(id) ? NULL : json_dumps(id, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
  if (!text && !json_is_string(id)) return OUT_OF_MEMORY(r->in.error, "reading");
  const span name = span_trimmed(text ? span_of(text) : (span){json_string_value(id), json_string_length(id)});
  *vertex = names_find(&r->names, name);
  const gcolor_status status = may_add ? names_add(&r->names, name, &r->in, vertex) : GCOLOR_OK;
  free(text);
  return status;
}

static gcolor_status read_nodes(reader *r, const json_t *nodes, bool *has_numeric_ids) {
  if (json_array_size(nodes) > MOST_VERTICES) return REFUSE(&r->in, "over the limit of %d vertices", MOST_VERTICES);
  r->vertices = (int32_t)json_array_size(nodes);
  r->first_number = 0;
  const bool has_ids = id_of(json_array_get(nodes, 0));
  for (int32_t v = 0; has_ids && v < r->vertices; v++) {
    const json_t *node = json_array_get(nodes, (size_t)v), *id = id_of(node);
    int32_t vertex = 0;
    if (!id) return REFUSE(&r->in, "node %d has no \"id\"", v + 1);
    TRY(vertex_of(r, id, true, &vertex));
    if (vertex != v) return REFUSE(&r->in, "two nodes have the id '%s'", excerpt_of(names_get(&r->names, vertex)).text);
    *has_numeric_ids |= json_is_number(id);
    if (json_object_get(node, "weight")) TRY(warn_of_weights(r, (weights_seen){.of_vertices = true}));
  }
  return GCOLOR_OK;
}

static const char *const end_keys[2][3] = {{"source", "from", NULL}, {"target", "to", NULL}};

static const json_t *end_of(const json_t *links, size_t end) {
  const json_t *link = json_array_get(links, end / 2);
  return id_of(json_is_array(link) ? json_array_get(link, end % 2) : first_member(link, end_keys[end % 2]));
}

/* D3 and old releases of NetworkX point to a node by its position. That is so for all links or for none. */
static gcolor_status find_if_positions(reader *r, const json_t *links, bool *are_positions) {
  bool are_names = true, differ = false;
  for (size_t end = 0; *are_positions && end < 2 * json_array_size(links); end++) {
    const json_int_t position = json_is_integer(end_of(links, end)) ? json_integer_value(end_of(links, end)) : -1;
    int32_t named = -1;
    *are_positions = position >= 0 && position < r->vertices;
    if (*are_positions) TRY(vertex_of(r, end_of(links, end), false, &named));
    are_names &= named >= 0;
    differ |= named != position;
  }
  if (!*are_positions || !are_names || !differ) return GCOLOR_OK;
  return REFUSE(&r->in, "the links' numbers could be the nodes' ids or their positions, and no option chooses; write "
                        "the ends as the ids are written");
}

static gcolor_status read_end(reader *r, const json_t *links, size_t end, bool is_position, int32_t *vertex) {
  const json_t *id = end_of(links, end);
  const char *key = end_keys[end % 2][0];
  if (!id) return REFUSE(&r->in, "link %zu has no \"%s\"", end / 2 + 1, key);
  *vertex = (int32_t)json_integer_value(id);
  if (!is_position) TRY(vertex_of(r, id, false, vertex));
  return *vertex < 0 ? REFUSE(&r->in, "the %s of link %zu is not among the nodes", key, end / 2 + 1) : GCOLOR_OK;
}

static gcolor_status read_nodes_and_links(reader *r, const json_t *nodes, const json_t *links) {
  static const char *const weights[] = {"weight", "value", NULL};
  bool has_numeric_ids = false;
  TRY(read_nodes(r, nodes, &has_numeric_ids));
  bool are_positions = !has_numeric_ids;
  TRY(find_if_positions(r, links, &are_positions));
  for (size_t i = 0; i < json_array_size(links); i++) {
    int32_t ends[2] = {0};
    for (size_t end = 0; end < 2; end++) TRY(read_end(r, links, 2 * i + end, are_positions, &ends[end]));
    TRY(reader_add_edge(r, ends[0], ends[1]));
    if (first_member(json_array_get(links, i), weights)) TRY(warn_of_weights(r, (weights_seen){.of_edges = true}));
  }
  return GCOLOR_OK;
}

/* Arrays of names or numbers under other keys, such as "source" and "target", could be any table. */
static bool lists_neighbors(json_t *root) {
  const char *key = NULL;
  json_t *neighbors = NULL;
  size_t listed = 0, keyed = 0;
  json_object_foreach(root, key, neighbors) {
    if (!json_is_array(neighbors)) return false;
    for (size_t i = 0; i < json_array_size(neighbors); i++, listed++) {
      const json_t *name = json_array_get(neighbors, i);
      char number[24];
      if (!json_is_string(name) && !json_is_integer(name)) return false;
      (void)snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(name));
      keyed += json_object_get(root, json_is_string(name) ? json_string_value(name) : number) != NULL;
    }
  }
  return keyed && 2 * keyed >= listed;
}

static gcolor_status read_neighbors(reader *r, json_t *root) {
  const char *key = NULL;
  json_t *neighbors = NULL;
  json_object_foreach(root, key, neighbors) {
    int32_t vertex = 0, neighbor = 0;
    TRY(names_add(&r->names, span_trimmed(span_of(key)), &r->in, &vertex));
    for (size_t i = 0; i < json_array_size(neighbors); i++) {
      TRY(vertex_of(r, json_array_get(neighbors, i), true, &neighbor));
      TRY(reader_add_edge(r, vertex, neighbor));
    }
  }
  return GCOLOR_OK;
}

static gcolor_status read_root(reader *r, json_t *root) {
  const json_t *nodes = json_object_get(root, "nodes"), *links = json_object_get(root, "links");
  const json_t *edges = json_object_get(root, "edges");
  if (json_array_size(links) && json_array_size(edges))
    return REFUSE(&r->in, "there are both \"links\" and \"edges\", and no option chooses; remove one");
  if (json_is_array(nodes) && (json_is_array(links) || json_is_array(edges)))
    return read_nodes_and_links(r, nodes, json_array_size(edges) ? edges : links);
  if (lists_neighbors(root)) return read_neighbors(r, root);
  if (json_object_get(root, "coloring")) return REFUSE(&r->in, "this is a coloring, not a graph");
  return REFUSE(&r->in, "no option reads this JSON: a graph has the arrays \"nodes\" and \"links\" or \"edges\", as "
                        "from NetworkX's node_link_data, or an array of neighbors for each vertex");
}

gcolor_status read_node_link(reader *r) {
  json_t *root = NULL;
  gcolor_status status = input_json(&r->in, JSON_REJECT_DUPLICATES, &root);
  if (status == GCOLOR_OK) status = read_root(r, root);
  json_decref(root);
  return status == GCOLOR_OK ? reader_build(r) : status;
}
