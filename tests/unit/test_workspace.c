/* The arithmetic of the slab's layout. */
#include "kernels/backend.h"
#include "solver/search/colony/portfolio.h"
#include "tests/support/solving.h"

static void a_workspace_has_the_size_of_its_five_arrays(void **state) {
  (void)state;
  const workspace_size size = measure_workspace(450, 25);
  assert_int_equal(size.total, 25 * 480 * (4 + 2) + 32 * (4 + 8) + 480 * 4);
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) assert_int_equal(size.bytes[i] % 32, 0);
}

/* Marks each cell of an array, and fails on one that is marked already. */
static void claim(void *cells, size_t cell_bytes, size_t bytes, size_t stride) {
  for (size_t cell = 0; cell < bytes / cell_bytes; cell++)
    for (size_t i = 0; i < cell_bytes; i++)
      assert_int_equal(((char *)cells)[interleaved_cell((uint32_t)cell, (uint32_t)stride) * cell_bytes + i]++, 0);
}

static void workspaces_tile_the_slab_without_overlap(void **state) {
  (void)state;
  enum { ANTS = 2 * WARP };
  const workspace_size size = measure_workspace(33, 3);
  for (size_t stride = 1; stride <= WARP; stride *= WARP) {
    char *base = calloc(ANTS, size.total);
    assert_non_null(base);
    for (size_t ant = 0; ant < ANTS; ant++) {
      const workspace own = carve_workspace(base, &size, ant, stride);
      claim(own.trail, sizeof *own.trail, size.bytes[0], stride);
      claim(own.conflicts, sizeof *own.conflicts, size.bytes[1], stride);
      claim(own.sizes, sizeof *own.sizes, size.bytes[2], stride);
      claim(own.weights, sizeof *own.weights, size.bytes[3], stride);
      claim(own.open, sizeof *own.open, size.bytes[4], stride);
    }
    assert_null(memchr(base, 0, ANTS * size.total));
    free(base);
  }
}

static size_t slab_bytes(const colony_shape *shape, slab_needs needs) {
  slab sizing = {0};
  assert_null(lay_out_colony(shape, &needs, &sizing).colorings);
  return sizing.used;
}

static void carving_agrees_with_sizing(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_petersen();
  colony_shape shape = {.graph = graph,
                        .colors = 3,
                        .ants = 33,
                        .nests = 2,
                        .slots = 9,
                        .builds = true,
                        .evicts = true,
                        .deposits = true};
  const slab_needs needs = {.graph_forms = FORM_OFFSETS | FORM_BIT_ROWS,
                            .workspaces = 33,
                            .scratches = 2,
                            .table_bytes = 300,
                            .evict_bytes = 100};
  const size_t bytes = slab_bytes(&shape, needs);
  slab memory = {.base = aligned_alloc(SLAB_ALIGNMENT, bytes)};
  assert_non_null(memory.base);
  const colony_view view = lay_out_colony(&shape, &needs, &memory);
  assert_int_equal(memory.used, bytes);
  const void *parts[] = {view.graph.offsets,
                         view.graph.bit_rows,
                         view.colorings,
                         view.weights,
                         view.pheromone,
                         view.orders,
                         view.nests,
                         view.outcomes,
                         view.roster,
                         view.winner,
                         search_scratch(&view, true, 0),
                         search_scratch(&view, true, 1),
                         search_scratch(&view, false, 0),
                         search_scratch(&view, false, 1),
                         view.workspaces};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    assert_int_equal((uintptr_t)parts[i] % SLAB_ALIGNMENT, 0);
    assert_true(i == 0 ? parts[i] == memory.base : parts[i] > parts[i - 1]);
  }
  assert_in_range(memory.base + bytes - (view.workspaces + 33 * view.workspace_size.total), 0, SLAB_ALIGNMENT - 1);

  shape.place = PLACE_HEAP;
  assert_int_equal(slab_bytes(&shape, needs), view.workspaces - memory.base);
  free(memory.base);
  gcolor_graph_destroy(graph);
}

static void a_slab_holds_only_what_its_strategies_read(void **state) {
  (void)state;
  const struct {
    const char *settings;
    bool pheromone, weights, workspaces;
  } cases[] = {{"", true, true, true},
               {"build=inherit", false, true, true},
               {"build=trail", true, false, true},
               {"search=partial", false, false, true},
               {"search=evict", false, true, false}};
  gcolor_graph *graph = test_graph_petersen();
  static char base[1 << 16];
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const gcolor_options options = test_options(cases[i].settings);
    const portfolio mix = portfolio_for(&options, true);
    colony_shape shape = portfolio_needs(&mix);
    shape.graph = graph;
    shape.colors = shape.ants = shape.nests = shape.slots = 3;
    const colony_view view = lay_out_colony(&shape, &(slab_needs){.workspaces = 3}, &(slab){.base = base});
    assert_int_equal(view.pheromone != NULL, cases[i].pheromone);
    assert_int_equal(view.weights != NULL, cases[i].weights);
    assert_int_equal(view.workspaces != NULL, cases[i].workspaces);
  }
  gcolor_graph_destroy(graph);
}

static void a_size_that_overflows_saturates(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_petersen();
  const colony_shape shape = {.graph = graph, .colors = 3, .ants = 1, .nests = 1, .slots = 1, .builds = true};
  assert_int_equal(slab_bytes(&shape, (slab_needs){.workspaces = SIZE_MAX / 8}), SIZE_MAX);
  assert_int_equal(slab_bytes(&shape, (slab_needs){.scratches = 1, .table_bytes = SIZE_MAX - 300}), SIZE_MAX);
  assert_int_equal(
      slab_bytes(&shape, (slab_needs){.scratches = 1, .table_bytes = SIZE_MAX / 2, .evict_bytes = SIZE_MAX / 2}),
      SIZE_MAX);
  assert_true(heap_that_works(&(workspace_size){{SIZE_MAX / 4}, SIZE_MAX / 4}, 1000) >= SIZE_MAX / 2);
  gcolor_graph_destroy(graph);
}

/* The requests that wasted most on an H100, and what each took from the heap. */
static void the_automatic_heap_allows_for_rounding(void **state) {
  (void)state;
  const size_t measured[][2] = {{1024, 2220}, {28672, 53431}, {57344, 107546}, {655360, 1278264}, {1310720, 2581110}};
  for (size_t i = 0; i < sizeof measured / sizeof *measured; i++) {
    const workspace_size size = {{measured[i][0]}, measured[i][0]};
    assert_true(heap_that_works(&size, 100000) >= 100000 * measured[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_workspace_has_the_size_of_its_five_arrays),
                                     cmocka_unit_test(workspaces_tile_the_slab_without_overlap),
                                     cmocka_unit_test(carving_agrees_with_sizing),
                                     cmocka_unit_test(a_slab_holds_only_what_its_strategies_read),
                                     cmocka_unit_test(a_size_that_overflows_saturates),
                                     cmocka_unit_test(the_automatic_heap_allows_for_rounding)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
