/* What gcolor verify says of a timetable. */
#ifndef GCOLOR_CLI_VERIFY_TIMETABLE_H
#define GCOLOR_CLI_VERIFY_TIMETABLE_H

#include "cli/input.h"
#include "solver/verify.h"

/* Names the broken limits, the clashes and the false statements, and clears *passes if there are any. Then gives the
   loads and an approval, unless it passes and is `quiet`. */
gcolor_status review_timetable(const problem *posed, const loaded_input *input, const coloring_verdict *verdict,
                               bool quiet, bool *passes, gcolor_error *error);

#endif
