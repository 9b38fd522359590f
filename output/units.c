#include "output/units.h"

#include <inttypes.h>
#include <stdio.h>

quantity format_count(int64_t count) {
  char digits[24];
  const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
  quantity grouped = {""};
  char *end = grouped.text;
  for (int i = 0; i < length; i++) {
    if (i > (count < 0) && (length - i) % 3 == 0) *end++ = ',';
    *end++ = digits[i];
  }
  return grouped;
}

quantity format_bytes(size_t bytes) {
  static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
  double size = (double)bytes;
  size_t unit = 0;
  for (; size >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++) size /= 1024;
  quantity scaled;
  (void)snprintf(scaled.text, sizeof scaled.text, "%.*f %s", unit > 0 && size < 100, size, units[unit]);
  return scaled;
}

quantity format_seconds(double seconds) {
  const double value = seconds < 1 ? 1e3 * seconds : seconds;
  quantity scaled;
  (void)snprintf(scaled.text, sizeof scaled.text, "%.*f %s", (value < 100) + (value < 10), value,
                 seconds < 1 ? "ms" : "s");
  return scaled;
}
