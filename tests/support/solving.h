/* Shorthands for tests that call gcolor_solve. A failure here aborts the test program. */
#ifndef GCOLOR_TESTS_SOLVING_H
#define GCOLOR_TESTS_SOLVING_H

#include "base/options.h"
#include "solver/result.h"
#include "tests/support/graphs.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifdef GCOLOR_WITHOUT_CADICAL
enum { TEST_HAS_SAT = 0 };
#else
enum { TEST_HAS_SAT = 1 };
#endif

#ifdef GCOLOR_WITHOUT_CLP
enum { TEST_HAS_LP = 0 };
#else
enum { TEST_HAS_LP = 1 };
#endif

/* "name=value name=value", on top of a few ants on one CPU core. */
gcolor_options test_options(const char *settings);

/* A run that must succeed. */
gcolor_result *test_solve(const gcolor_graph *graph, const char *settings);

/* Whether the colors are proper and are exactly first..first + count - 1. */
bool test_is_coloring(const gcolor_graph *graph, const int32_t *coloring, int32_t first, int32_t count);
bool test_is_clique(const gcolor_graph *graph, const int32_t *members, int32_t size);

/* Up to `most` vertices, of any density; now and then in two parts. */
gcolor_graph *test_graph_small(int32_t most, uint64_t seed);

/* Free of triangles, yet needs `colors`. */
gcolor_graph *test_graph_mycielski(int32_t colors);

#endif
