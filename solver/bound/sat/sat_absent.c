/* Takes the place of sat.cc in a build without CaDiCaL. No solver is ever made, so no other call is reached. */
#include "solver/bound/sat/sat.h"

#ifdef GCOLOR_WITHOUT_CADICAL
#include <stddef.h>

#define UNUSED __attribute__((unused))

sat_solver *sat_create(UNUSED int32_t variables, UNUSED FILE *proof, UNUSED stop_request stop) { return NULL; }
void sat_destroy(UNUSED sat_solver *solver) {}
void sat_add(UNUSED sat_solver *solver, UNUSED int32_t literal) {}
sat_answer sat_solve(UNUSED sat_solver *solver, UNUSED int32_t conflicts) { return SAT_UNDECIDED; }
bool sat_model(UNUSED sat_solver *solver, UNUSED int32_t variables, UNUSED bool *values) { return false; }
#endif
