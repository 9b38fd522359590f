/* Tables whose rows are cliques or, with --color-columns, the rows of a matrix. */
#include "graphio/read/tables/header.h"
#include "graphio/read/tables/separators.h"

#include <inttypes.h>
#include <stdlib.h>

/* A few long rows can stand for more edges than memory holds, so all are read and counted before any is expanded. */
typedef struct {
  reader *r;
  table rows;
  table_sample sample;
  int64_t pairs;
} groups;

static int compare_vertices(const void *a, const void *b) { return *(const int32_t *)a - *(const int32_t *)b; }

static gcolor_status read_group(groups *g) {
  reader *r = g->r;
  if (!RESERVE(r->groups, g->rows.width + 1)) return OUT_OF_MEMORY(r->in.error, "reading");
  int32_t *members = r->groups.data + r->groups.count;
  size_t listed = 0, size = 1;
  for (size_t i = 0; i < g->rows.width; i++)
    if (table_field(&g->rows, i).length)
      TRY(names_add(&r->names, table_field(&g->rows, i), &r->in, &members[listed++]));
  qsort(members, listed, sizeof *members, compare_vertices);
  for (size_t i = 1; i < listed; i++)
    if (members[i] != members[size - 1]) members[size++] = members[i];
  members[size] = END_OF_GROUP;
  r->groups.count += size + 1;
  g->pairs += (int64_t)(r->options->color_columns ? size : size * (size - 1) / 2);
  if (g->pairs > MOST_EDGES)
    return REFUSE(&r->in, "the groups so far make %" PRId64 " edges, over the limit of %d", g->pairs, MOST_EDGES);
  if (r->options->color_columns && ++r->rows > MOST_VERTICES)
    return REFUSE(&r->in, "over the limit of %d rows", MOST_VERTICES);
  return GCOLOR_OK;
}

static gcolor_status expand(const groups *g) {
  if (!RESERVE(g->r->ends, 2 * (size_t)g->pairs))
    return FAIL(g->r->in.error, GCOLOR_NO_MEMORY, "%s: out of memory for the %" PRId64 " edges that the groups make",
                g->r->in.file.name, g->pairs);
  int32_t row = 0;
  for (size_t i = 0; i < g->r->groups.count; i++) {
    const int32_t *member = &g->r->groups.data[i];
    if (*member == END_OF_GROUP)
      row++;
    else if (g->r->options->color_columns)
      TRY(reader_add_entry(g->r, row, *member));
    else
      for (const int32_t *other = member + 1; *other != END_OF_GROUP; other++)
        TRY(reader_add_edge(g->r, *member, *other));
  }
  return GCOLOR_OK;
}

static gcolor_status read_rows(groups *g) {
  reader *r = g->r;
  const int64_t header = r->options->header;
  edge_columns columns;
  TRY(open_sampled_table(&r->in, false, &g->rows, &g->sample));
  TRY(find_edge_columns(r, &g->sample, &columns));
  const bool has_header = header == HEADER_YES || (columns.header_rows == 1 && !columns.lacks_first_heading) ||
                          (header == HEADER_AUTO && has_words_above_numbers(&g->sample, 0, 0, SIZE_MAX));
  if (has_header && table_next(&g->rows))
    TRY(input_warn(&r->in, r->in.line, "took the row that starts with '%s' as a header%s",
                   excerpt_of(table_field(&g->rows, 0)).text,
                   header == HEADER_AUTO ? "; --header no reads it as a group" : ""));
  while (table_next(&g->rows)) TRY(read_group(g));
  TRY(r->in.status);
  TRY(reader_check_table(r, &g->rows));
  return r->groups.count ? expand(g) : REFUSE_AT(&r->in, 0, "the file holds no groups");
}

gcolor_status read_groups(reader *r) {
  groups g = {.r = r};
  const gcolor_status status = read_rows(&g);
  table_close(&g.rows);
  sample_destroy(&g.sample);
  return status == GCOLOR_OK ? reader_build(r) : status;
}
