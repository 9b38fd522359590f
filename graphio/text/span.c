#include "graphio/text/span.h"

#include <string.h>

span span_of(const char *text) { return (span){text, strlen(text)}; }

bool span_holds(span text, const char *part) { return memmem(text.start, text.length, part, strlen(part)); }

static size_t length_before(span text, const char *characters) {
  size_t length = 0;
  while (length < text.length && !strchr(characters, text.start[length])) length++;
  return length;
}

bool span_has_any(span text, const char *characters) { return length_before(text, characters) < text.length; }

span next_piece(span *rest, const char *separators) {
  const span piece = {rest->start, length_before(*rest, separators)};
  *rest = span_after(*rest, piece.length + (piece.length < rest->length));
  return piece;
}

int64_t whole_number_of(span word) {
  if (span_ends_with(word, ".0")) word.length -= 2;
  return count_of(word);
}

/* The length of the no-break space or byte-order mark at the start or the end of `text`; 0 for none. */
static size_t invisible_length(span text, bool at_end) {
  static const span invisible[] = {{"\xC2\xA0", 2}, {BYTE_ORDER_MARK, 3}};
  for (size_t i = 0; i < sizeof invisible / sizeof *invisible; i++) {
    const size_t length = invisible[i].length;
    if (text.length >= length && !memcmp(text.start + (at_end ? text.length - length : 0), invisible[i].start, length))
      return length;
  }
  return 0;
}

static size_t padding_length(span text, bool at_end) {
  if (!text.length) return 0;
  const char outermost = text.start[at_end ? text.length - 1 : 0];
  return (unsigned char)outermost < 0x80 ? is_blank(outermost) : invisible_length(text, at_end);
}

span span_trimmed(span text) {
  for (size_t length = 0; (length = padding_length(text, false));) text = span_after(text, length);
  for (size_t length = 0; (length = padding_length(text, true));) text.length -= length;
  return text;
}

bool span_equals(span a, span b) { return a.length == b.length && !memcmp(a.start, b.start, a.length); }

static bool matches(const char *text, span lower) {
  for (size_t i = 0; i < lower.length; i++)
    if (to_lower(text[i]) != lower.start[i]) return false;
  return true;
}

bool span_starts_with(span text, const char *prefix) {
  return text.length >= strlen(prefix) && matches(text.start, span_of(prefix));
}

bool span_ends_with(span text, const char *suffix) {
  return text.length >= strlen(suffix) && matches(text.start + text.length - strlen(suffix), span_of(suffix));
}

bool span_is_among(span word, const char *words) {
  for (span rest = span_of(words); rest.length;) {
    const span known = next_word(&rest);
    if (known.length == word.length && matches(word.start, known)) return true;
  }
  return false;
}

bool span_is_marked(span text, const char *marks) {
  size_t at = 0;
  while (at < text.length && is_blank(text.start[at])) at++;
  return at < text.length && strchr(marks, text.start[at]);
}

static span without_sign(span word) {
  return word.length && (word.start[0] == '-' || word.start[0] == '+') ? span_after(word, 1) : word;
}

number_kind number_kind_of(span word) {
  word = without_sign(word);
  number_kind kind = NOT_A_NUMBER;
  bool has_point = false;
  for (size_t i = 0; i < word.length; i++) {
    const char c = word.start[i];
    if (is_digit(c))
      kind = c != '0' || kind == NUMBER_NONZERO ? NUMBER_NONZERO : NUMBER_ZERO;
    else if ((c == '.' || c == ',') && !has_point)
      has_point = true;
    else
      return to_lower(c) == 'e' && count_of(without_sign(span_after(word, i + 1))) >= 0 ? kind : NOT_A_NUMBER;
  }
  return kind;
}

number_kind kind_of_cell(span cell) {
  const number_kind kind = number_kind_of(cell);
  if (kind != NOT_A_NUMBER) return kind;
  if (!cell.length || span_is_among(cell, "- false")) return NUMBER_ZERO;
  return span_is_among(cell, "x true") ? NUMBER_NONZERO : NOT_A_NUMBER;
}

excerpt excerpt_of(span text) {
  excerpt shown = {{0}};
  size_t length = text.length;
  if (length > sizeof shown.text - sizeof "...") {
    length = sizeof shown.text - sizeof "...";
    while (length && (text.start[length] & 0xC0) == 0x80) length--; /* keep UTF-8 sequences whole */
    memcpy(shown.text + length, "...", sizeof "...");
  }
  for (size_t i = 0; i < length; i++) shown.text[i] = (char)(is_blank(text.start[i]) ? ' ' : text.start[i]);
  return shown;
}
