/* Formulas in DIMACS CNF, in the one form that gcolor writes. Checkers of proofs differ in how they read comments and
   the like, and must not see a clause that was not checked here. */
#include "graphio/graphio.h"
#include "graphio/text/input.h"

#include <inttypes.h>
#include <stdlib.h>

static gcolor_status read_header(input *in, int64_t *variables, int64_t *clauses) {
  span line = {"", 0};
  if (!input_line(in, &line)) TRY(in->status);
  const bool is_header = span_is_among(next_word(&line), "p") && span_is_among(next_word(&line), "cnf");
  *variables = count_of(next_word(&line));
  *clauses = count_of(next_word(&line));
  if (!is_header || *variables < 0 || *variables > INT32_MAX || *clauses < 0 || first_word(line).length)
    return REFUSE(in, "a formula starts with 'p cnf VARIABLES CLAUSES'");
  return GCOLOR_OK;
}

static gcolor_status read_clause(const input *in, span line, int64_t variables, int_array *literals) {
  for (literals->count = 0; !span_equals(line, span_of("0"));) {
    const span word = next_piece(&line, " ");
    const bool is_negated = word.length && word.start[0] == '-';
    const int64_t variable = count_of(span_after(word, is_negated));
    if (variable < 1 || variable > variables || word.start[is_negated] == '0')
      return REFUSE(in,
                    "expected one clause as gcolor writes it: literals of the %" PRId64 " variables and then 0, with "
                    "single spaces and no comment",
                    variables);
    TRY(append_int(literals, (int32_t)(is_negated ? -variable : variable), in->error));
  }
  return GCOLOR_OK;
}

static gcolor_status read_clauses(input *in, int_array *literals, clause_taker *take, void *context) {
  int64_t variables = 0, stated = 0, clauses = 0;
  TRY(read_header(in, &variables, &stated));
  for (span line; input_line(in, &line); clauses++) {
    TRY(read_clause(in, line, variables, literals));
    take(context, literals->data, literals->count, in->line);
  }
  TRY(in->status);
  if (clauses == stated) return GCOLOR_OK;
  return REFUSE_AT(in, 0, "the formula has %" PRId64 " clauses, and its first line says %" PRId64, clauses, stated);
}

gcolor_status cnf_read(const char *path, clause_taker *take, void *context, gcolor_error *error) {
  input in = {0};
  int_array literals = {0};
  gcolor_status status = input_open(&in, path, error);
  if (status == GCOLOR_OK) status = read_clauses(&in, &literals, take, context);
  free(literals.data);
  input_close(&in);
  return status;
}
