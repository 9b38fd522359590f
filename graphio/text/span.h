/* Pieces of a line, and the words and numbers in them. Nothing here depends on the locale. */
#ifndef GCOLOR_GRAPHIO_TEXT_SPAN_H
#define GCOLOR_GRAPHIO_TEXT_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Borrowed bytes with no terminator. */
typedef struct {
  const char *start;
  size_t length;
} span;

static inline bool is_blank(char c) { return (unsigned char)c <= ' '; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char to_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

static inline span span_after(span text, size_t count) { return (span){text.start + count, text.length - count}; }

/* Takes the next word off `rest`. It is empty when none is left. */
static inline span next_word(span *rest) {
  size_t start = 0;
  while (start < rest->length && is_blank(rest->start[start])) start++;
  size_t end = start;
  while (end < rest->length && !is_blank(rest->start[end])) end++;
  const span word = {rest->start + start, end - start};
  *rest = span_after(*rest, end);
  return word;
}

static inline span first_word(span text) { return next_word(&text); }

#define HUGE_COUNT INT64_C(999999999999999999)

/* The value of a word of digits, at most HUGE_COUNT; -1 for any other word. */
static inline int64_t count_of(span word) {
  int64_t value = word.length ? 0 : -1;
  for (size_t i = 0; i < word.length; i++) {
    if (!is_digit(word.start[i])) return -1;
    value = value > HUGE_COUNT / 10 ? HUGE_COUNT : value * 10 + (word.start[i] - '0');
  }
  return value;
}

/* count_of, but also for 7.0, as a data frame writes it. */
int64_t whole_number_of(span word);

typedef struct {
  char digits[20];
} number_text;

/* The digits of a number that is not negative, at the end of `room`. */
static inline span span_of_number(int64_t number, number_text *room) {
  size_t at = sizeof room->digits;
  do room->digits[--at] = (char)('0' + number % 10);
  while (number /= 10);
  return (span){room->digits + at, sizeof room->digits - at};
}

span span_of(const char *text);
bool span_holds(span text, const char *part);
bool span_has_any(span text, const char *characters);
/* Takes what precedes the first of `separators` off `rest`, and that separator too. */
span next_piece(span *rest, const char *separators);
/* Without blanks, no-break spaces or byte-order marks at either end. */
span span_trimmed(span text);
bool span_equals(span a, span b);

/* These three ignore letter case; their second argument is in lower case. `words` are separated by spaces. */
bool span_starts_with(span text, const char *prefix);
bool span_ends_with(span text, const char *suffix);
bool span_is_among(span word, const char *words);

/* Whether the first word starts with one of `marks`. */
bool span_is_marked(span text, const char *marks);

typedef enum { NOT_A_NUMBER, NUMBER_ZERO, NUMBER_NONZERO } number_kind;

/* Takes a sign, a decimal point or comma, and an exponent. */
number_kind number_kind_of(span word);
/* The same for a matrix's cell: people mark a clash with an x, and the diagonal with a dash. */
number_kind kind_of_cell(span cell);

typedef struct {
  char text[96];
} excerpt;

/* The start of some text, fit to be shown in a message. */
excerpt excerpt_of(span text);

#endif
