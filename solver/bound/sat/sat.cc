extern "C" {
#include "solver/bound/sat/sat.h"
}

#include <cadical.hpp>
#include <new>
#include <utility>

struct sat_solver final : CaDiCaL::Terminator {
  explicit sat_solver(stop_request request) : stop(request) {}
  bool terminate() override { return stop.poll(stop.context); }

  /* Once memory has run out inside CaDiCaL, it is never called again. */
  template <typename Call> bool attempt(Call call) {
    try {
      if (!starved) call();
    } catch (const std::bad_alloc &) {
      starved = true;
    }
    return !starved;
  }

  stop_request stop;
  bool starved = false;
  CaDiCaL::Solver *cadical = nullptr;
};

/* CaDiCaL 3 calls `resize` what was `reserve`. The last argument, an int, prefers the first of these where it compiles.
 */
template <typename Solver>
static auto declare_variables(Solver *cadical, int variables, int) -> decltype(cadical->resize(variables)) {
  return cadical->resize(variables);
}
template <typename Solver> static void declare_variables(Solver *cadical, int variables, long) {
  cadical->reserve(variables);
}

/* CaDiCaL's destructor crashes after a failure halfway through resizing its tables or moving its clauses. So it is
   abandoned if memory runs out while it is sized or while it solves, and destroyed if that happens in between. */
sat_solver *sat_create(int32_t variables, FILE *proof, stop_request stop) {
  auto *solver = new (std::nothrow) sat_solver(stop);
  if (!solver) return nullptr;
  const bool made = solver->attempt([&] {
    solver->cadical = new CaDiCaL::Solver;
    solver->cadical->set("quiet", 1);
    if (proof) {
      solver->cadical->set("binary", 0);
      solver->cadical->trace_proof(proof, "proof");
    }
    solver->cadical->connect_terminator(solver);
    declare_variables(solver->cadical, variables, 0);
  });
  if (made) return solver;
  delete solver;
  return nullptr;
}

void sat_destroy(sat_solver *solver) {
  if (solver) delete solver->cadical;
  delete solver;
}

void sat_add(sat_solver *solver, int32_t literal) {
  solver->attempt([&] { solver->cadical->add(literal); });
}

sat_answer sat_solve(sat_solver *solver, int32_t conflicts) {
  enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
  int answer = 0;
  const bool ran = solver->attempt([&] {
    CaDiCaL::Solver *cadical = std::exchange(solver->cadical, nullptr);
    cadical->limit("conflicts", conflicts);
    answer = cadical->solve();
    solver->cadical = cadical;
  });
  if (!ran) return SAT_OUT_OF_MEMORY;
  if (answer == UNSATISFIABLE) return SAT_REFUTED;
  return answer == SATISFIABLE ? SAT_SATISFIED : SAT_UNDECIDED;
}

bool sat_model(sat_solver *solver, int32_t variables, bool *values) {
  return solver->attempt([&] {
    for (int32_t variable = 1; variable <= variables; variable++) values[variable] = solver->cadical->val(variable) > 0;
  });
}
