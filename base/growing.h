/* Arrays that grow. */
#ifndef GCOLOR_BASE_GROWING_H
#define GCOLOR_BASE_GROWING_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

/* All zero is an empty array. free(data) releases it. */
#define ARRAY(type)                                                                                                    \
  struct {                                                                                                             \
    __typeof__(type) *data;                                                                                            \
    size_t count, capacity;                                                                                            \
  }

typedef ARRAY(char) byte_array;
typedef ARRAY(int32_t) int_array;

/* Returns the array, moved if need be, with *capacity raised to `needed` or more. Both stay if memory runs out. */
void *array_grow(void *data, size_t *capacity, size_t needed, size_t element_size);

/* Whether there is now room for `more` elements after the last. */
#define RESERVE(array, more)                                                                                           \
  ((array).count + (more) <= (array).capacity ||                                                                       \
   ((array).data = array_grow((array).data, &(array).capacity, (array).count + (more), sizeof *(array).data),          \
    (array).count + (more) <= (array).capacity))

/* Leaves a zero byte after the last one counted. */
gcolor_status append_bytes(byte_array *bytes, const char *start, size_t length, gcolor_error *error);
gcolor_status append_int(int_array *ints, int32_t value, gcolor_error *error);

/* Appends one edge to an array of ends. */
static inline gcolor_status append_edge(int_array *ends, int32_t u, int32_t v, gcolor_error *error) {
  if (!RESERVE(*ends, 2)) return FAIL(error, GCOLOR_NO_MEMORY, "out of memory after %zu edges", ends->count / 2);
  ends->data[ends->count++] = u;
  ends->data[ends->count++] = v;
  return GCOLOR_OK;
}

#endif
