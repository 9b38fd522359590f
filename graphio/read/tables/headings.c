#include "graphio/read/tables/headings.h"

#include <string.h>

/* A heading in lower case, without spaces or punctuation: "Node_1" is node1. */
typedef struct {
  char text[64];
  size_t length;
} heading_key;

static heading_key key_of(span name) {
  heading_key key = {0};
  for (size_t i = 0; i < name.length && key.length < sizeof key.text; i++)
    if (!strchr(" _-.:#", name.start[i])) key.text[key.length++] = to_lower(name.start[i]);
  return key;
}

static span text_of(const heading_key *key) { return (span){key->text, key->length}; }

bool headings_match(span a, span b) {
  const heading_key keys[] = {key_of(a), key_of(b)};
  return keys[0].length && span_equals(text_of(&keys[0]), text_of(&keys[1]));
}

static const char nouns[] = "node nodeid vertex v id name label item exam course student user person gene protein";

bool is_known_end(span heading, int kind, int end) {
  static const char *const prefixes[KNOWN_ENDS][2] = {{"source src", "target dst dest destination tgt"},
                                                      {"from", "to"},
                                                      {"origin", "destination dest"},
                                                      [STUDENTS_AND_EXAMS] = {"student", "exam course"},
                                                      {"row", "column col"}};
  const heading_key key = key_of(heading);
  for (size_t length = 1; length <= key.length; length++)
    if (span_is_among((span){key.text, length}, prefixes[kind][end]) &&
        (length == key.length || span_is_among(span_after(text_of(&key), length), nouns) ||
         (kind == STUDENTS_AND_EXAMS && span_is_among(span_after(text_of(&key), length), "code number no"))))
      return true;
  return false;
}

/* Whether the headings at `column` and after it differ only in their last letters, which are one of these pairs. */
static bool headings_end_in(const table_sample *s, size_t row, size_t column, const char *pairs) {
  const heading_key a = key_of(text_at(s, row, column)), b = key_of(text_at(s, row, column + 1));
  if (!a.length || a.length != b.length) return false;
  const span stem = {a.text, a.length - 1};
  const bool is_alone = stem.length > 2 && s->rows.count > row + 3 && is_unique_at(s, row, column) &&
                        is_unique_at(s, row, column + 1) && !is_digit(stem.start[stem.length - 1]);
  const char endings[] = {a.text[stem.length], b.text[stem.length]};
  return !memcmp(a.text, b.text, stem.length) && (!stem.length || span_is_among(stem, nouns) || is_alone) &&
         span_is_among((span){endings, 2}, pairs);
}

bool has_paired_headings(const table_sample *s, size_t row, size_t column) {
  const heading_key name = key_of(text_at(s, row, column));
  if (!headings_end_in(s, row, column, name.length > 1 ? "12 ab" : "uv")) return false;
  for (size_t below = row + 1; below < s->rows.count; below++) {
    for (size_t i = column; i < column + 2; i++) {
      const heading_key key = key_of(text_at(s, below, i));
      if (name.length > 1 ? !memcmp(key.text, name.text, name.length - 1) : key.length == 1 && !is_digit(key.text[0]))
        return false;
    }
  }
  return row + 1 < s->rows.count;
}

/* R calls any third column V3, a weight too. */
bool has_third_heading(const table_sample *s, size_t row, size_t column) {
  return headings_end_in(s, row, column + 1, "23 bc") && !span_is_among(text_at(s, row, column + 2), "v3");
}

static bool is_letter(char c) { return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (unsigned char)c >= 0x80; }
static bool is_capital(char c) { return c != to_lower(c); }

/* Takes the next run of letters off `rest`. A capital after a small letter starts another, as in CourseCode. */
static span next_letters(span *rest) {
  while (rest->length && !is_letter(rest->start[0])) *rest = span_after(*rest, 1);
  size_t length = rest->length > 0;
  while (length < rest->length && is_letter(rest->start[length]) &&
         (!is_capital(rest->start[length]) || is_capital(rest->start[length - 1])))
    length++;
  const span word = {rest->start, length};
  *rest = span_after(*rest, length);
  return word;
}

static bool is_used_below(const table_sample *s, size_t row, size_t column, span word) {
  enum { ROWS_SEARCHED = 200 };
  for (size_t below = row + 1; below < s->rows.count && below < row + ROWS_SEARCHED; below++)
    for (span rest = text_at(s, below, column); rest.length;)
      if (headings_match(next_letters(&rest), word) && id_at(s, below, column) != id_at(s, row, column)) return true;
  return false;
}

bool has_heading_words(const table_sample *s, size_t row, size_t column, bool alone) {
  enum { WORDS_SEARCHED = 6 };
  static const char words[] = "id fid geoid name code label node vertex source target src dst neighbor neighbors "
                              "neighbour neighbours nbr adjacent adjacency border borders state states country county "
                              "region area district student exam exams course courses user item parent child children";
  span rest = text_at(s, row, column);
  bool has_one = false;
  for (int i = 0; i < WORDS_SEARCHED && rest.length; i++) {
    const span word = next_letters(&rest);
    const bool is_known = span_is_among(word, words);
    if (alone && !is_known && word.length > 2) return false;
    has_one = has_one || (is_known && !is_used_below(s, row, column, word));
  }
  return has_one;
}

bool is_weight_heading(span heading) {
  while (heading.length)
    if (span_is_among(next_letters(&heading), "weight weights cost value distance length score strength count"))
      return true;
  return false;
}

bool is_size_heading(span heading) {
  while (heading.length)
    if (span_is_among(next_letters(&heading),
                      "size sizes seats students enrollment enrolment enrolled candidates count"))
      return true;
  return false;
}

bool head_vertex_table(span first, span second) {
  const heading_key keys[] = {key_of(first), key_of(second)};
  const bool is_id = span_is_among(text_of(&keys[0]), "id node vertex name key code");
  if (span_is_among(text_of(&keys[1]), "label name title description"))
    return is_id || span_ends_with(text_of(&keys[0]), "id") || span_ends_with(text_of(&keys[0]), "code");
  return (is_id || span_is_among(text_of(&keys[0]), "nodeid vertexid")) &&
         span_is_among(text_of(&keys[1]), "color colour class group community category type size weight value degree "
                                          "population x lat latitude lon longitude");
}
