/* Numbers as people read them. */
#ifndef GCOLOR_OUTPUT_UNITS_H
#define GCOLOR_OUTPUT_UNITS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  char text[32];
} quantity;

quantity format_count(int64_t count);    /* 4,096 */
quantity format_bytes(size_t bytes);     /* 1.5 GiB */
quantity format_seconds(double seconds); /* 3.2 ms, 10.0 s */

static inline const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

#endif
