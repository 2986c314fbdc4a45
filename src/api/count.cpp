#include "api/count.hpp"

#include "api/run.hpp"
#include "base/message.hpp"
#include "cells/cells.hpp"
#include "solvers/count/count.hpp"

namespace gridwalk {

std::int64_t detail::count_routes(const GridView& grid, const Rules& rules,
                                  const Counting& counting, const Options& options,
                                  std::string_view mod_word, std::vector<Tally>* table) {
  if (counting.mod.value_or(1) < 1) fail("the modulus must be 1 or more, not ", *counting.mod);
  Problem problem = make_problem(grid, rules);
  if (problem.method != Method::sweep)
    fail("counting routes needs one-way moves, and these may loop");
  if (counting.best && problem.sum != Sum::int64) {
    fail("counting the best routes needs integer sums: in ", name_of(problem.sum),
         ", rounding would decide the ties");
  }
  // Where no totals are added, none can overflow.
  if (!counting.best && problem.sum == Sum::int64) problem.sum = Sum::float64;
  Call call(options, {}, static_cast<double>(problem.kept.count()));
  survey(problem, call.progress);
  if (table) table->assign(grid.rows * grid.cols, {});
  const Tally routes = count(problem, counting, call.progress, table ? table->data() : nullptr);
  if (routes.count == Tally::too_many) {
    fail("there are more than 2^63 - 1 routes; ", mod_word, " gives their number modulo M");
  }
  return static_cast<std::int64_t>(routes.count);
}

std::int64_t count_routes(const GridView& grid, const Rules& rules, bool best,
                          std::optional<std::int64_t> mod, const Options& options) {
  return detail::count_routes(grid, rules, detail::Counting{best, mod}, options, "mod = M");
}

}  // namespace gridwalk
