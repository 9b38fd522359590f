/* What the words of a heading tell, where a table's shape cannot. */
#ifndef GCOLOR_GRAPHIO_READ_TABLES_HEADINGS_H
#define GCOLOR_GRAPHIO_READ_TABLES_HEADINGS_H

#include "graphio/read/tables/sample.h"

/* Whether two headings are the same but for letter case, spaces and punctuation. */
bool headings_match(span a, span b);

/* Each kind of known ends is a pair of headings, such as source and target. */
enum { KNOWN_ENDS = 5, STUDENTS_AND_EXAMS = 3 };
bool is_known_end(span heading, int kind, int end);

/* Whether the headings in `column` and the next are a pair, as node1 and node2 are, in a style that the rows below do
   not share. */
bool has_paired_headings(const table_sample *s, size_t row, size_t column);
/* Whether a third follows such a pair. */
bool has_third_heading(const table_sample *s, size_t row, size_t column);

/* Whether the cell has a word that headings are made of, such as "code" or "neighbor", which those below it lack. If
   `alone`, it may have no other kind of word. */
bool has_heading_words(const table_sample *s, size_t row, size_t column, bool alone);
bool is_weight_heading(span heading);
bool is_size_heading(span heading);

/* Whether these head a table of vertices and their attributes, as Id and Label do. */
bool head_vertex_table(span first, span second);

#endif
