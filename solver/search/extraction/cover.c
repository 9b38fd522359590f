#include "solver/search/extraction/cover.h"

#include "base/arrays.h"

static const char *const task = "covering the graph with independent sets";

static const uint16_t *members_of(const cover_search *search, uint32_t set, const uint16_t **end) {
  const pooled_set *entry = &search->pool->sets.data[set];
  *end = search->pool->members.data + entry->start + entry->size;
  return *end - entry->size;
}

/* Keeps the candidates from `first` to `end` that would cover enough new vertices, and branches on the vertex that the
   fewest of them hold. */
static gcolor_status open_level(cover_search *search, size_t first, size_t end, uint32_t slack, gcolor_error *error) {
  if (!RESERVE(search->candidates, end - first) || !RESERVE(search->levels, 1)) return OUT_OF_MEMORY(error, task);
  cover_level level = {search->candidates.count, search->candidates.count, search->candidates.count, 0, slack};
  fill_ints(search->holders, search->vertices, 0);
  for (size_t i = first; i < end; i++) {
    const uint16_t *last, *members = members_of(search, search->candidates.data[i], &last);
    uint32_t fresh = 0;
    for (const uint16_t *v = members; v < last; v++) fresh += search->class_of[*v] < 0;
    if (fresh + slack < search->largest) continue;
    for (const uint16_t *v = members; v < last; v++) search->holders[*v]++;
    search->candidates.data[level.end++] = search->candidates.data[i];
  }
  int32_t fewest = INT32_MAX;
  for (uint32_t v = 0; v < search->vertices; v++)
    if (search->class_of[v] < 0 && search->holders[v] < fewest) fewest = search->holders[level.vertex = v];
  search->found = fewest == INT32_MAX;
  if (search->found || fewest == 0) return GCOLOR_OK;
  search->candidates.count = level.end;
  search->levels.data[search->levels.count++] = level;
  return GCOLOR_OK;
}

gcolor_status cover_start(const set_pool *pool, uint32_t vertices, uint32_t largest, cover_search *search,
                          gcolor_error *error) {
  cover_destroy(search);
  *search = (cover_search){pool, vertices, largest, .class_of = new_ints(vertices), .holders = new_ints(vertices)};
  if (!search->class_of || !search->holders || !RESERVE(search->candidates, pool->sets.count))
    return OUT_OF_MEMORY(error, task);
  fill_ints(search->class_of, vertices, -1);
  for (uint32_t set = 0; set < pool->sets.count; set++) search->candidates.data[search->candidates.count++] = set;
  return open_level(search, 0, pool->sets.count, largest - 1 - (vertices - 1) % largest, error);
}

void cover_destroy(cover_search *search) {
  free(search->levels.data);
  free(search->candidates.data);
  free(search->class_of);
  free(search->holders);
  *search = (cover_search){0};
}

static bool holds(const cover_search *search, uint32_t set, uint32_t vertex) {
  for (const uint16_t *last, *v = members_of(search, set, &last); v < last; v++)
    if (*v == vertex) return true;
  return false;
}

gcolor_status cover_advance(cover_search *search, int64_t work, gcolor_error *error) {
  while (work > 0 && search->levels.count > 0 && !search->found) {
    const int32_t depth = (int32_t)search->levels.count - 1;
    cover_level *level = &search->levels.data[depth];
    for (uint32_t v = 0; v < search->vertices; v++)
      if (search->class_of[v] >= depth) search->class_of[v] = -1;
    while (level->next < level->end && !holds(search, search->candidates.data[level->next], level->vertex))
      level->next++;
    work -= (int64_t)(level->end - level->first + search->vertices / 8 + 1);
    if (level->next == level->end) {
      search->candidates.count = level->first;
      search->levels.count--;
      continue;
    }
    uint32_t fresh = 0;
    for (const uint16_t *last, *v = members_of(search, search->candidates.data[level->next++], &last); v < last; v++) {
      fresh += search->class_of[*v] < 0;
      if (search->class_of[*v] < 0) search->class_of[*v] = depth;
    }
    TRY(open_level(search, level->first, level->end, level->slack + fresh - search->largest, error));
  }
  return GCOLOR_OK;
}
