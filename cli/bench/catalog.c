/* Best-known results, by graph name. */
#include "cli/bench/bench.h"

#include "base/error.h"

#include <string.h>

/* Built in, so that a lone binary on a cluster node has it. */
__asm__(".pushsection .rodata\n"
        ".globl built_in_catalog\n"
        ".hidden built_in_catalog\n"
        "built_in_catalog: .incbin \"instances/catalog.tsv\"\n"
        ".byte 0\n"
        ".popsection");
extern const char built_in_catalog[];

static const csv_format catalog_format = {.columns =
                                              (const csv_column[]){CSV_COLUMN(catalog_entry, name, TEXT),
                                                                   CSV_COLUMN(catalog_entry, vertices, INTEGER),
                                                                   CSV_COLUMN(catalog_entry, edges, INTEGER),
                                                                   CSV_COLUMN(catalog_entry, best_known, OPTIONAL),
                                                                   {0}},
                                          .row_size = sizeof(catalog_entry)};

gcolor_status catalog_load(const char *path, csv_table *catalog, gcolor_error *error) {
  TRY(csv_read(path ? path : "catalog.tsv", path ? NULL : built_in_catalog, &catalog_format, catalog, error));
  return path && catalog->cut_short ? FAIL(error, GCOLOR_BAD_INPUT, "%s: the last row lacks some cells", path)
                                    : GCOLOR_OK;
}

const catalog_entry *catalog_find(const csv_table *catalog, const char *name) {
  const catalog_entry *entries = catalog->rows;
  for (size_t i = 0; i < catalog->count; i++)
    if (strcasecmp(entries[i].name, name) == 0) return &entries[i];
  return NULL;
}
