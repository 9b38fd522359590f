#include "graphio/read/weights.h"

enum { NOT_AN_AMOUNT = -1, FRACTION = -2 };

/* The exact value of 3, 3.0 or, as R writes a round number, 1e+05. */
static int64_t amount_of(span word) {
  enum { HIGHEST_EXPONENT = 30 };
  if (number_kind_of(word) == NOT_A_NUMBER || span_is_marked(word, "-")) return NOT_AN_AMOUNT;
  span power = span_after(word, span_is_marked(word, "+")), decimals = next_piece(&power, "eE");
  const span whole = next_piece(&decimals, ".,");
  const int64_t size = power.length ? count_of(span_after(power, span_is_marked(power, "+-"))) : 0;
  if (size < 0 || size > HIGHEST_EXPONENT) return NOT_AN_AMOUNT;
  const int64_t point = (int64_t)whole.length + (span_is_marked(power, "-") ? -size : size);
  int64_t value = 0;
  for (size_t i = 0; i < whole.length + decimals.length || (int64_t)i < point; i++) {
    const span rest = i < whole.length                     ? span_after(whole, i)
                      : i < whole.length + decimals.length ? span_after(decimals, i - whole.length)
                                                           : span_of("0");
    if (!is_digit(rest.start[0])) return NOT_AN_AMOUNT;
    if ((int64_t)i < point)
      value = 10 * value + (rest.start[0] - '0');
    else if (rest.start[0] != '0')
      return FRACTION;
    if (value > INT32_MAX) return NOT_AN_AMOUNT;
  }
  return value;
}

static bool may_mark_thousands(span word) {
  const int64_t leading = count_of(next_piece(&word, ".,"));
  return leading > 0 && leading < 1000 && word.length == 3 && count_of(word) >= 0;
}

gcolor_status read_amount(const input *in, int64_t line, span word, const char *what, int32_t *amount) {
  if (!word.length) return REFUSE_AT(in, line, "the %s is missing", what);
  if (may_mark_thousands(word))
    return REFUSE_AT(in, line, "the %s '%s' could have a mark of thousands or of decimals; write a plain whole number",
                     what, excerpt_of(word).text);
  const int64_t value = amount_of(word);
  if (value < 0)
    return REFUSE_AT(in, line, "'%s' is not a %s: %ss are whole numbers from 0 to %d%s", excerpt_of(word).text, what,
                     what, INT32_MAX, value == FRACTION ? "; multiply all of them to make them whole" : "");
  *amount = (int32_t)value;
  return GCOLOR_OK;
}

/* What would read them, for a timetable. */
static const char *advice_on(const reader *r, weights_seen seen) {
  if (r->options->color_columns) return "a clash weighs the rows that two columns share";
  if (!seen.of_edges) return "--sizes reads sizes from a file of their own";
  if (r->format == FORMAT_EDGES) return "every clash weighs 1 unless --weights names their column";
  return seen.of_vertices ? "--weights reads weights only from a list of edges, and --sizes reads sizes from a file"
                          : "every clash weighs 1, and --weights reads only a list of edges";
}

gcolor_status warn_of_weights(reader *r, weights_seen seen) {
  if (r->has_noted_weights || (!seen.of_vertices && !seen.of_edges)) return GCOLOR_OK;
  r->has_noted_weights = true;
  const char *what = !seen.of_vertices ? "edge weights" : seen.of_edges ? "vertex and edge weights" : "vertex weights";
  if (r->options->slots) return input_warn(&r->in, 0, "ignored the %s; %s", what, advice_on(r, seen));
  return input_warn(&r->in, 0, "ignored the %s, which play no part in coloring%s", what,
                    r->format == FORMAT_EDGES && !r->options->color_columns ? " without --slots and --weights" : "");
}
