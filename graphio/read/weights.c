#include "graphio/read/weights.h"

static bool is_zeros(span digits) { return !digits.length || count_of(digits) == 0; }

gcolor_status read_amount(const input *in, int64_t line, span word, const char *what, int32_t *amount) {
  if (!word.length) return REFUSE_AT(in, line, "the %s is missing", what);
  span fraction = word;
  const int64_t whole = count_of(next_piece(&fraction, ".,"));
  if (whole > 0 && whole < 1000 && fraction.length == 3 && count_of(fraction) >= 0)
    return REFUSE_AT(in, line, "the %s '%s' could have a mark of thousands or of decimals; write a plain whole number",
                     what, excerpt_of(word).text);
  if (whole < 0 || whole > INT32_MAX || !is_zeros(fraction)) {
    const bool is_fraction = !span_is_marked(word, "-") && number_kind_of(word) != NOT_A_NUMBER &&
                             span_has_any(word, ".,") && !span_has_any(word, "eE") && whole <= INT32_MAX;
    return REFUSE_AT(in, line, "'%s' is not a %s: %ss are whole numbers from 0 to %d%s", excerpt_of(word).text, what,
                     what, INT32_MAX, is_fraction ? "; multiply all of them to make them whole" : "");
  }
  *amount = (int32_t)whole;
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
