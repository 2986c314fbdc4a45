// gridwalk._core: the library, with no conveniences. Those are in the package.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <gridwalk/gridwalk.hpp>

#include "api/count.hpp"
#include "api/replay.hpp"
#include "base/message.hpp"
#include "calls.hpp"
#include "cells/cells.hpp"
#include "explain/render/render.hpp"
#include "places.hpp"
#include "solvers/many/gradients.hpp"

namespace gridwalk::python {
namespace {

using Word = std::optional<std::string>;

using Columns = std::vector<std::int64_t>;

std::optional<Result> to_result(const std::optional<Score>& score,
                                const std::optional<Cells>& cells) {
  if (!score) return std::nullopt;
  return Result{*score, cells ? to_cells(*cells) : Route{}};
}

// Nothing if `score` is no longer the best, as the cells have changed since it was found.
Word picture(nb::handle item, const Rules& rules, const Score& score, int threads) {
  Loans loans;
  const GridView grid = loans.view(item);
  std::span<const char> suits;
  if (!item[2].is_none()) suits = nb::cast<const Grid&>(item[2]).suits;
  return unlocked([&]() -> Word {
    const auto explanation = detail::explain(grid, rules, make_options(true, threads));
    if (!explanation.best || explanation.best->score != score) return std::nullopt;
    return detail::render_svg({explanation, suits, ""});
  });
}

// The cells where these rows and columns cross, with NaN on a wall.
nb::object sample(nb::handle item, const Columns& rows, const Columns& cols) {
  Loans loans;
  const GridView grid = loans.view(item);
  const detail::Problem problem =
      detail::make_problem(grid, detail::source_of(grid) ? Rules::dtw() : Rules{});
  std::vector<double> values;
  for (const std::int64_t row : rows) {
    for (const std::int64_t col : cols) {
      const Cell cell = detail::cell_at(row, col);
      values.push_back(detail::is_open(problem, cell) ? detail::value_at<double>(problem, cell)
                                                      : NAN);
    }
  }
  return to_array(std::move(values), rows.size(), cols.size());
}

void bind_solvers(nb::module_& module) {
  module.def("solve",
             [](nb::handle item, const Rules& rules, bool route, int threads, nb::handle progress) {
               Loans loans;
               const GridView grid = loans.view(item);
               return to_python(unlocked(
                   [&] { return solve(grid, rules, make_options(route, threads, progress)); }));
             });
  module.def("solve_batch", [](nb::handle batch, const Rules& rules, bool route, int threads,
                               nb::handle type, nb::handle progress) {
    Loans loans;
    std::vector<GridView> grids = loans.batch(batch);
    auto results =
        unlocked([&] { return solve_batch(grids, rules, make_options(route, threads, progress)); });
    grids = std::vector<GridView>();  // Frees their memory before the results take theirs.
    return to_python(std::move(results), type);
  });
  module.def(
      "count_routes",
      [](nb::handle item, const Rules& rules, bool best, std::optional<std::int64_t> mod,
         nb::handle progress) {
        Loans loans;
        const GridView grid = loans.view(item);
        return unlocked([&] {
          return count_routes(grid, rules, {best, mod}, make_options(false, 1, progress),
                              detail::Caller::python);
        });
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("why_no_route", [](nb::handle item, const Rules& rules) {
    Loans loans;
    return detail::why_no_route(detail::make_problem(loans.view(item), rules));
  });
  module.def("why_no_start", [](nb::handle item, const Rules& rules) {
    Loans loans;
    const detail::Problem problem = detail::make_problem(loans.view(item), rules);
    return detail::why_unusable(problem, problem.starts, "start");
  });
  module.def("sample", sample);
  module.def("picture", picture, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg());
  module.def("totals", [](nb::handle item, const Rules& rules, int threads, nb::handle progress) {
    Loans loans;
    const GridView grid = loans.view(item);
    return to_array(
        unlocked([&] { return totals(grid, rules, make_options(false, threads, progress)); }),
        grid.rows, grid.cols);
  });
  module.def("marginals", [](nb::handle item, const Rules& rules, int threads,
                             nb::handle progress) {
    Loans loans;
    const GridView grid = loans.view(item);
    return to_array(
        unlocked([&] { return marginals(grid, rules, make_options(false, threads, progress)); }),
        grid.rows, grid.cols);
  });
  // The marginals are padded to `rows` x `cols`, and are left out if that is empty.
  module.def("score_batch", [](nb::handle batch, const Rules& rules, std::int64_t rows,
                               std::int64_t cols, int threads) {
    Loans loans;
    const std::vector<GridView> grids = loans.batch(batch);
    std::vector<double> table(grids.size() * rows * cols);
    std::vector<detail::SoftItem> items;
    for (const GridView& grid : grids) {
      if (!table.empty() && (grid.rows > rows || grid.cols > cols))
        throw Error("a grid is too large");
      items.push_back({grid, table.empty() ? nullptr : &table[items.size() * rows * cols],
                       static_cast<std::ptrdiff_t>(cols)});
    }
    std::vector<double> scores = unlocked(
        [&] { return detail::score_items(items, rules, make_options(false, threads), {}); });
    return nb::make_tuple(to_array(std::move(scores)),
                          to_array(std::move(table), grids.size(), rows, cols));
  });
  module.def(
      "verify",
      [](nb::handle item, const Rules& rules, const std::optional<Score>& score,
         const std::optional<Cells>& cells, int threads, nb::handle progress) {
        Loans loans;
        const GridView grid = loans.view(item);
        const std::optional<Result> answer = to_result(score, cells);
        const Verdict verdict = unlocked(
            [&] { return verify(grid, rules, answer, make_options(false, threads, progress)); });
        return std::pair(verdict.accepted, verdict.reason);
      },
      nb::arg(), nb::arg(), nb::arg().none().noconvert(), nb::arg().none().noconvert(), nb::arg(),
      nb::arg());
}

}  // namespace
}  // namespace gridwalk::python

NB_MODULE(_core, module) {
  using namespace gridwalk::python;
  nb::set_leak_warnings(false);  // A daemon thread may hold objects to the end.
  module.attr("__version__") = GRIDWALK_VERSION;
  const nb::exception<gridwalk::Error> error(module, "Error", PyExc_ValueError);
  error.attr("__module__") = "gridwalk";
  error.attr("__doc__") = "Bad input, or a problem that no solver can answer exactly.";
  gridwalk::detail::prepare_to_throw();
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::bad_alloc& failure) {
      PyErr_SetString(PyExc_MemoryError, gridwalk::detail::cause_of(failure));
    }
  });
  bind_rules(module);
  bind_solvers(module);
  bind_grids(module);
  bind_sequences(module);
  bind_speech(module);
  bind_maps(module);
}
