/* The weights and sizes that a file gives, whether or not they are used. */
#ifndef GCOLOR_GRAPHIO_READ_WEIGHTS_H
#define GCOLOR_GRAPHIO_READ_WEIGHTS_H

#include "graphio/read/reader.h"

typedef struct {
  bool of_vertices, of_edges;
} weights_seen;

/* Many programs write a weight of 1 where there is none, so that does not count. */
static inline bool is_telling_weight(span word) {
  if (number_kind_of(word) == NOT_A_NUMBER) return false;
  const span whole = next_piece(&word, ".,");
  return count_of(whole) != 1 || (word.length && count_of(word) != 0);
}

/* Says, once for a file, that they are ignored. */
gcolor_status warn_of_weights(reader *r, weights_seen seen);

/* Reads a whole number from 0 to INT32_MAX, perhaps written as 3.0. `what` is "weight" or "size". */
gcolor_status read_amount(const input *in, int64_t line, span word, const char *what, int32_t *amount);

#endif
