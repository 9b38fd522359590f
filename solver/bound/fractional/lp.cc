extern "C" {
#include "solver/bound/fractional/lp.h"
}

#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <CoinError.hpp>
#include <new>
#include <vector>

namespace {
class stop_handler final : public ClpEventHandler {
public:
  explicit stop_handler(stop_request request) : stop(request) {}
  ClpEventHandler *clone() const override { return new stop_handler(*this); }
  /* CLP goes on after -1. */
  int event(Event kind) override { return kind == endOfIteration && stop.poll(stop.context) ? 0 : -1; }

private:
  stop_request stop;
};
} // namespace

struct cover_lp {
  /* After an exception CLP may be halfway through changing its arrays, so it is neither called again nor destroyed. */
  template <typename Call> bool attempt(Call call) {
    try {
      if (simplex) call();
    } catch (const std::bad_alloc &) {
      simplex = nullptr;
    } catch (const CoinError &) {
      simplex = nullptr;
    }
    return simplex;
  }

  ClpSimplex *simplex = nullptr;
  bool has_lost_columns = false; /* since the last optimum; the dual simplex mends that best */
};

cover_lp *lp_create(int32_t rows, stop_request stop) {
  auto *lp = new (std::nothrow) cover_lp;
  if (!lp) return nullptr;
  try {
    auto *simplex = new ClpSimplex;
    const stop_handler handler(stop);
    simplex->setLogLevel(0);
    simplex->scaling(0);
    simplex->setPerturbation(50); /* always: these programs are highly degenerate */
    simplex->passInEventHandler(&handler);
    simplex->resize(rows, 0);
    for (int row = 0; row < rows; row++) simplex->setRowLower(row, 1);
    lp->simplex = simplex;
    return lp;
  } catch (const std::bad_alloc &) {
    delete lp;
    return nullptr;
  }
}

void lp_destroy(cover_lp *lp) {
  if (lp) delete lp->simplex;
  delete lp;
}

void lp_add_columns(cover_lp *lp, int32_t count, const int32_t *first, const int32_t *rows) {
  lp->attempt([&] {
    const std::vector<double> ones(static_cast<size_t>(first[count]), 1);
    lp->simplex->addColumns(count, nullptr, nullptr, ones.data(), first, rows, ones.data());
  });
}

void lp_drop_columns(cover_lp *lp, int32_t count, const int32_t *columns) {
  lp->attempt([&] { lp->simplex->deleteColumns(count, columns); });
}

void lp_allow_column(cover_lp *lp, int32_t column, bool is_allowed) {
  lp->attempt([&] { lp->simplex->setColumnUpper(column, is_allowed ? COIN_DBL_MAX : 0); });
  lp->has_lost_columns |= !is_allowed;
}

lp_answer lp_solve(cover_lp *lp, int32_t *pivots, lp_solution *solution) {
  enum { AT_LIMIT = 3, STOPPED = 5 };
  const bool ran = lp->attempt([&] {
    lp->simplex->setMaximumIterations(*pivots);
    if (lp->has_lost_columns)
      lp->simplex->dual();
    else
      lp->simplex->primal();
  });
  if (!ran) return LP_FAILED;
  const ClpSimplex *simplex = lp->simplex;
  *pivots = simplex->numberIterations();
  if (simplex->status() == AT_LIMIT || simplex->status() == STOPPED) return LP_UNFINISHED;
  lp->has_lost_columns = false;
  *solution = {simplex->primalColumnSolution(), simplex->dualRowSolution(), simplex->objectiveValue()};
  return simplex->isProvenOptimal() ? LP_OPTIMAL : LP_FAILED;
}

bool lp_is_basic(const cover_lp *lp, int32_t column) {
  return lp->simplex && lp->simplex->getColumnStatus(column) == ClpSimplex::basic;
}
