#include "api/count.hpp"

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "solvers/call.hpp"
#include "solvers/count/count.hpp"

namespace gridwalk {

detail::Tally detail::tally_routes(const GridView& grid, const Rules& rules,
                                   const Counting& counting, const Options& options,
                                   std::vector<Tally>* table) {
  if (counting.mod.value_or(1) < 1) fail("the modulus must be 1 or more, not ", *counting.mod);
  refuse_soft(rules, "counting routes");
  Problem problem = make_problem(grid, rules);
  if (problem.method != Method::sweep)
    fail("counting routes needs one-way moves, and ", why_not_one_way(problem.moves));
  if (counting.best && !problem.moves.semiring.accumulates()) {
    fail("the best routes cannot be counted under a bottleneck, as one of them need not begin ",
         "with a best route to each of its cells");
  }
  if (counting.best && problem.sum != Sum::int64) {
    fail("counting the best routes needs integer sums: in ", name_of(problem.sum),
         ", rounding would decide the ties");
  }
  // Where no totals are added, none can overflow.
  if (!counting.best && problem.sum == Sum::int64) problem.sum = Sum::float64;
  Call call(options, {}, problem);
  survey(problem, call.progress);
  if (table) table->assign(grid.rows * grid.cols, {});
  return count(problem, counting, call.progress, table ? table->data() : nullptr);
}

std::int64_t detail::count_routes(const GridView& grid, const Rules& rules,
                                  const Counting& counting, const Options& options, Caller caller,
                                  std::vector<Tally>* table) {
  const Tally routes = tally_routes(grid, rules, counting, options, table);
  if (routes.count == Tally::too_many) {
    fail("there are more than 2^63 - 1 routes; ", spell(caller, {"mod", "M"}),
         " gives their number modulo M");
  }
  return static_cast<std::int64_t>(routes.count);
}

std::int64_t count_routes(const GridView& grid, const Rules& rules, bool best,
                          std::optional<std::int64_t> mod, const Options& options) {
  return detail::count_routes(grid, rules, detail::Counting{best, mod}, options,
                              detail::Caller::cpp);
}

}  // namespace gridwalk
