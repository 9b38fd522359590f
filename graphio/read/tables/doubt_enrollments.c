/* Enrollments that are read as a graph make a timetable of students and exams together, which two slots would solve. */
#include "base/arrays.h"
#include "graphio/read/tables/doubts.h"
#include "graphio/read/tables/headings.h"

#define ADVICE "if each row is a student and an exam, give --color-columns"

typedef struct {
  int64_t rows;
  int32_t distinct[2], shared; /* vertices that are a first end, a second end, or both */
} end_census;

static gcolor_status count_ends(const reader *r, end_census *census) {
  uint8_t *sides = new_array(r->graph->vertices, sizeof *sides);
  if (!sides) return OUT_OF_MEMORY(r->in.error, "reading");
  *census = (end_census){0};
  for (size_t i = 0; i < r->ends.count; i += 2) {
    if (r->ends.data[i] == r->ends.data[i + 1]) continue;
    census->rows++;
    sides[r->ends.data[i]] |= 1;
    sides[r->ends.data[i + 1]] |= 2;
  }
  for (int32_t v = 0; v < r->graph->vertices; v++) {
    census->distinct[0] += sides[v] & 1;
    census->distinct[1] += sides[v] >> 1;
    census->shared += sides[v] == 3;
  }
  free(sides);
  return GCOLOR_OK;
}

static bool may_be_misread(const gcolor_options *options) {
  return options->slots && !options->color_columns && !options->color_edges && options->distance != 2;
}

gcolor_status doubt_students(reader *r, const table_sample *s, const edge_columns *c) {
  const span headings[] = {heading_of(s, c, c->from), heading_of(s, c, c->to)};
  if (!may_be_misread(r->options)) return GCOLOR_OK;
  for (int end = 0; end < 2; end++)
    if (is_known_end(headings[end], STUDENTS_AND_EXAMS, 0) && is_known_end(headings[!end], STUDENTS_AND_EXAMS, 1))
      return REFUSE_AT(&r->in, 0, "the students would get slots too; for a timetable of the exams, give --color-%s",
                       end ? "rows" : "columns");
  return GCOLOR_OK;
}

/* Headings such as node1 and node2 may still be those of a matrix's two sides. */
gcolor_status doubt_paired_entries(const suspect_table *t) {
  const edge_columns *c = t->columns;
  if (!t->r->options->color_columns || c->origin != ENDS_PAIRED) return GCOLOR_OK;
  span stem = heading_of(t->sample, c, c->from);
  stem.length -= stem.length > 0;
  const span first = heading_of(t->sample, c, 0);
  if (!is_known_end(stem, STUDENTS_AND_EXAMS, 1) && !(c->from && is_known_end(first, STUDENTS_AND_EXAMS, 0)))
    return GCOLOR_OK;
  const bool has_students = c->from && first.length;
  return DOUBT(t,
               "two headings are of one kind, so these are no student and exam; %s, or give --format edges if they are",
               has_students ? "give --format adjacency if the first column names the student"
                            : "color the table as a graph, without --color-columns");
}

gcolor_status doubt_two_sides(reader *r) {
  enum { FEWEST_TELLING_ROWS = 20 };
  if (!may_be_misread(r->options) || r->options->weights[0]) return GCOLOR_OK;
  end_census census;
  TRY(count_ends(r, &census));
  const int32_t few = smaller(census.distinct[0], census.distinct[1]),
                many = larger(census.distinct[0], census.distinct[1]);
  if (few < 2 || few == census.rows) return GCOLOR_OK;
  if (!census.shared && r->options->format == FORMAT_AUTO && r->format == FORMAT_EDGES)
    return REFUSE_AT(&r->in, 0,
                     "the two columns have no name in common, so two slots would do; " ADVICE
                     ", or --format edges if both are to get slots");
  /* Students and exams that are numbered alike meet by chance. */
  if (census.shared && !r->loops && (census.rows < FEWEST_TELLING_ROWS || many < 2 * (int64_t)few)) return GCOLOR_OK;
  return input_warn(&r->in, 0, "all that a row names get slots; %s",
                    r->format == FORMAT_EDGES ? ADVICE : "if each starts with a student, give --color-columns");
}
