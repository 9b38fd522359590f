/* The sentences under a study's tables. Each is drawn from rows, and is left out where those are missing. */
#include "cli/study/study.h"

#include "output/units.h"

#include <stdarg.h>
#include <string.h>

enum { LINE_WIDTH = 99 };

__attribute__((format(printf, 2, 3))) static void say(FILE *stream, const char *format, ...) {
  char text[512];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(text, sizeof text, format, values);
  va_end(values);
  const char *margin = "- ";
  for (const char *line = text; *line; margin = "  ") {
    const char *space = strlen(line) > LINE_WIDTH - 2 ? memrchr(line, ' ', LINE_WIDTH - 1) : NULL;
    const size_t length = space ? (size_t)(space - line) : strlen(line);
    (void)fprintf(stream, "%s%.*s\n", margin, (int)length, line);
    line += length + (space != NULL);
  }
}

/* Two measures at the most threads where both have a time. */
typedef struct {
  bool found;
  quantity threads, first, second;
  double ratio; /* of the first to the second */
} comparison;

static comparison compare(const study_table *table, study_measure first, study_measure second) {
  for (int i = table->thread_counts - 1; i >= 0; i--) {
    const study_row *a = study_fastest(table, first, table->threads[i]);
    const study_row *b = study_fastest(table, second, table->threads[i]);
    if (a && b && a->colors == b->colors)
      return (comparison){true, format_count(a->threads), format_seconds(a->median_seconds),
                          format_seconds(b->median_seconds), a->median_seconds / b->median_seconds};
  }
  return (comparison){0};
}

typedef struct {
  study_measure kind;
  const char *manner;
} contender;

/* Names the slower first, whichever that is. */
static void say_ratio(FILE *stream, const study_table *table, const char *work, contender one, contender other) {
  const bool in_order = compare(table, one.kind, other.kind).ratio >= 1;
  const contender slower = in_order ? one : other, faster = in_order ? other : one;
  const comparison pair = compare(table, slower.kind, faster.kind);
  if (pair.found)
    say(stream, "At %s threads, %s takes %.*f times as long %s as %s (%s against %s).", pair.threads.text, work,
        1 + (pair.ratio < 2), pair.ratio, slower.manner, faster.manner, pair.first.text, pair.second.text);
}

static void say_allocation(FILE *stream, const study_table *table) {
  const comparison pair = compare(table, STUDY_MALLOC_FIVE, STUDY_MALLOC_ONE);
  if (pair.found)
    say(stream, "For %s ants, malloc and free alone take %s in five calls an ant, and %s in one.", pair.threads.text,
        pair.first.text, pair.second.text);
}

static void say_capacity(FILE *stream, const study_table *table) {
  for (int i = 0; i < table->heap_count; i++) {
    const study_row *row = study_find(table, STUDY_CAPACITY_FIVE, table->heaps[i], ANY_THREADS);
    if (!row || row->state != STUDY_MEASURED || !row->ant_bytes) continue;
    say(stream, "A heap of %s serves %s ant%s at once, where a slab of that size holds %s.",
        format_bytes((size_t)row->heap_bytes).text, format_count(row->threads).text, plural(row->threads),
        format_count(row->heap_bytes / row->ant_bytes).text);
    return;
  }
}

static void say_checksums(FILE *stream, const study_table *table) {
  int agreeing;
  if (study_mismatch(table, &agreeing))
    say(stream, "The checksums differ: the placements did not do the same work, so do not compare these times.");
  else if (agreeing)
    say(stream, "Every placement made the same colorings: the checksums of %d measures agree.", agreeing);
}

void study_print_findings(FILE *stream, const study_table *table) {
  (void)fprintf(stream, "\nFindings%s\n", table->heap_count > 2 ? ", with the fastest heap in each comparison" : "");
  say_ratio(stream, table, table->on_gpu ? "a build with a thread an ant" : "a build on the host",
            (contender){STUDY_BUILD_HEAP, "from the heap"}, (contender){STUDY_BUILD_SLAB, "from the slab"});
  say_ratio(stream, table, "a build with a warp an ant", (contender){STUDY_BUILD_WARP_HEAP, "from the heap"},
            (contender){STUDY_BUILD_WARP_SLAB, "from the slab"});
  say_ratio(stream, table, "a whole generation", (contender){STUDY_GENERATION_HEAP, "with --alloc malloc"},
            (contender){STUDY_GENERATION_SLAB, "with the slab"});
  say_allocation(stream, table);
  say_ratio(stream, table, "a build from the slab", (contender){STUDY_BUILD_SLAB, "ant after ant"},
            (contender){STUDY_BUILD_INTERLEAVED, "interleaved"});
  say_ratio(stream, table, "a build from the slab", (contender){STUDY_BUILD_SLAB, "with a thread an ant"},
            (contender){STUDY_BUILD_WARP_SLAB, "with a warp an ant"});
  say_capacity(stream, table);
  say_checksums(stream, table);
}
