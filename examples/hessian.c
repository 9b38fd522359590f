/* Recovers a sparse Hessian from a few products with vectors. Every variable here meets its neighbors and the last. */
#include <gcolor.h>
#include <stdio.h>

enum { N = 8, ENTRIES = 21 };

/* The lower triangle. In a real program the values are unknown, and `multiply` is automatic differentiation or a
   difference of two gradients. */
static const int32_t rows[ENTRIES] = {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7};
static const int32_t columns[ENTRIES] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 0, 1, 2, 3, 4, 5, 6, 7};

static double value_of(int entry) { return 10 * (rows[entry] + 1) + columns[entry] + 1; }

static void multiply(const double *vector, double *product) {
  for (int e = 0; e < ENTRIES; e++) {
    product[rows[e]] += value_of(e) * vector[columns[e]];
    if (rows[e] != columns[e]) product[columns[e]] += value_of(e) * vector[rows[e]];
  }
}

static gcolor_status recover(const gcolor_graph *pattern, const gcolor_result *result, gcolor_error *error) {
  const int32_t *coloring = gcolor_result_coloring(result);
  int32_t product_rows[ENTRIES], product_colors[ENTRIES];
  const gcolor_status status =
      gcolor_hessian_locate(pattern, coloring, ENTRIES, rows, columns, product_rows, product_colors, error);
  if (status != GCOLOR_OK) return status;

  double products[N][N] = {{0}};
  for (int32_t color = 1; color <= gcolor_result_colors(result); color++) {
    double vector[N];
    for (int i = 0; i < N; i++) vector[i] = coloring[i] == color;
    multiply(vector, products[color - 1]);
  }
  printf("%d products, %s:", gcolor_result_colors(result), gcolor_result_stop(result));
  for (int e = 0; e < ENTRIES; e++) printf(" %g", products[product_colors[e] - 1][product_rows[e]]);
  printf("\n");
  return GCOLOR_OK;
}

int main(void) {
  int32_t ends[2 * ENTRIES], *end = ends;
  for (int e = 0; e < ENTRIES; e++) {
    *end++ = rows[e];
    *end++ = columns[e];
  }
  gcolor_graph *pattern = NULL;
  gcolor_options *options = NULL;
  gcolor_result *result = NULL;
  gcolor_error error;
  gcolor_status status = gcolor_graph_from_edges(N, ENTRIES, ends, &pattern, &error);
  if (status == GCOLOR_OK) status = gcolor_options_create(&options, &error);
  if (status == GCOLOR_OK) status = gcolor_options_set(options, "star", "true", &error);
  if (status == GCOLOR_OK) status = gcolor_solve(pattern, options, NULL, NULL, &result, &error);
  if (status == GCOLOR_OK) status = recover(pattern, result, &error);
  if (status != GCOLOR_OK) fprintf(stderr, "%s\n", error.message);
  gcolor_result_destroy(result);
  gcolor_options_destroy(options);
  gcolor_graph_destroy(pattern);
  return status != GCOLOR_OK;
}
