/* --sat-proof NAME: the formula of a SAT bound in NAME.cnf, and its refutation in NAME.drat. */
#ifndef GCOLOR_CLI_SOLVE_PROOF_H
#define GCOLOR_CLI_SOLVE_PROOF_H

#include "cli/solve/report.h"

/* Before the run. `others` are the files that it reads or writes besides, as for output_check. */
gcolor_status proof_check_name(const char *name, const char *const *others, int count, gcolor_error *error);

/* Says why if there is nothing to write, unless `quiet`. A signal or a failure leaves older files as they were. */
gcolor_status proof_write(const char *name, const run_report *run, bool quiet, gcolor_error *error);

#endif
