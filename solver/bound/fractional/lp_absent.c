/* Takes the place of lp.cc in a build without CLP. No program is ever made, so no other call is reached. */
#include "solver/bound/fractional/lp.h"

#ifdef GCOLOR_WITHOUT_CLP
#include <stddef.h>

#define UNUSED __attribute__((unused))

cover_lp *lp_create(UNUSED int32_t rows, UNUSED stop_request stop) { return NULL; }
void lp_destroy(UNUSED cover_lp *lp) {}
void lp_add_columns(UNUSED cover_lp *lp, UNUSED int32_t count, UNUSED const int32_t *first,
                    UNUSED const int32_t *rows) {}
void lp_drop_columns(UNUSED cover_lp *lp, UNUSED int32_t count, UNUSED const int32_t *columns) {}
void lp_allow_column(UNUSED cover_lp *lp, UNUSED int32_t column, UNUSED bool is_allowed) {}
lp_answer lp_solve(UNUSED cover_lp *lp, UNUSED int32_t *pivots, UNUSED lp_solution *solution) { return LP_FAILED; }
bool lp_is_basic(UNUSED const cover_lp *lp, UNUSED int32_t column) { return false; }
#endif
