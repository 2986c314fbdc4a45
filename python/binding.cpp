// gridwalk._core: the library, with no conveniences. Those are in the package.
#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <gridwalk/gridwalk.hpp>

#include "api/replay.hpp"
#include "base/message.hpp"
#include "calls.hpp"
#include "cells/cells.hpp"
#include "explain/render/render.hpp"
#include "formats/board.hpp"
#include "formats/cards.hpp"
#include "formats/nodata.hpp"
#include "formats/reading.hpp"
#include "model/doubts.hpp"
#include "model/words.hpp"
#include "places.hpp"

namespace gridwalk::python {
namespace {

using Word = std::optional<std::string>;
using Words = std::vector<std::string>;

Rules make_rules(const Grid* loaded, const Word& preset) {
  Rules rules = preset ? Rules::preset(*preset) : loaded ? loaded->rules : Rules{};
  // Start and end tiles replace the places of any preset.
  if (loaded && loaded->rules.start.kind == Place::listed) rules.start = loaded->rules.start;
  if (loaded && loaded->rules.end.kind == Place::listed) rules.end = loaded->rules.end;
  return rules;
}

using Columns = std::vector<std::int64_t>;

Window to_window(nb::handle value) {
  if (nb::isinstance<nb::int_>(value)) return nb::cast<std::int64_t>(value);
  return {nb::cast<Columns>(value[0]), nb::cast<Columns>(value[1])};
}

// The package has checked the name, and the value's type.
void set_rule(Rules& rules, std::string_view name, nb::handle value) {
  const auto word = [&] { return nb::cast<std::string>(value); };
  if (name == "goal") rules.goal = detail::parse_goal(word());
  if (name == "steps") rules.steps = parse_steps(word());
  if (name == "start") rules.start = to_place(value);
  if (name == "end") rules.end = to_place(value);
  if (name == "band") rules.band = nb::cast<std::int64_t>(value);
  if (name == "window") rules.window = to_window(value);
  if (name == "penalty") rules.penalty = nb::cast<std::vector<double>>(value);
  if (name == "geometric") rules.geometric = nb::cast<bool>(value);
  if (name == "precision") rules.precision = detail::parse_precision(word());
  if (name == "diagonals") rules.diagonals = detail::parse_diagonals(word());
  if (name == "cell_size")
    rules.cell_size = {nb::cast<double>(value[0]), nb::cast<double>(value[1])};
  if (name == "count_start") rules.count_start = nb::cast<bool>(value);
}

// "--no-header" is header=False, and "--format table" is format="table".
std::string as_keyword(std::string_view flag) {
  flag.remove_prefix(2);
  if (flag.starts_with("no-")) return detail::concat(flag.substr(3), "=False");
  if (const std::size_t space = flag.find(' '); space != std::string_view::npos)
    return detail::concat(flag.substr(0, space), '=', detail::quote(flag.substr(space + 1)));
  if (flag == "tile" || flag == "portal") return detail::concat(flag, "s=");
  return detail::concat(flag,
                        flag == "header" || flag == "labels" || flag == "strict" ? "=True" : "=");
}

detail::Reading reading() {
  return {.wording = as_keyword, .progress = [check = signal_check()](double) { check(); }};
}

LoadOptions make_load_options(const Word& format, std::optional<bool> header, const Word& rules,
                              const Words& tiles, const Words& portals, bool strict,
                              std::optional<double> nodata, std::optional<bool> labels,
                              const Words& columns, const Word& decimal) {
  LoadOptions options{.header = header,
                      .tiles = tiles,
                      .strict = strict,
                      .nodata = nodata,
                      .labels = labels,
                      .columns = columns};
  if (decimal) options.decimal = detail::parse_decimal_mark(*decimal);
  if (format) options.format = detail::parse_format(*format);
  if (rules) options.rules = *rules;
  for (const std::string& portal : portals) options.portals.push_back(detail::parse_portal(portal));
  return options;
}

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
  const detail::Problem problem = detail::make_problem(loans.view(item), {});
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
  nb::class_<Rules>(module, "Rules")
      .def("__eq__", std::equal_to<Rules>())
      .def_ro("geometric", &Rules::geometric)
      .def("set", set_rule)
      .def("doubt", detail::doubt_about);
  module.def("make_rules", make_rules, nb::arg().none(), nb::arg().none());
  module.def("solve", [](nb::handle item, const Rules& rules, bool route, int threads) {
    Loans loans;
    const GridView grid = loans.view(item);
    return to_python(unlocked([&] { return solve(grid, rules, make_options(route, threads)); }));
  });
  module.def("solve_batch", [](nb::handle batch, const Rules& rules, bool route, int threads,
                               nb::handle type) {
    Loans loans;
    std::vector<GridView> grids = loans.batch(batch);
    const auto results =
        unlocked([&] { return solve_batch(grids, rules, make_options(route, threads)); });
    grids = std::vector<GridView>();  // Frees their memory before the results take theirs.
    return to_python(results, type);
  });
  module.def(
      "count_routes",
      [](nb::handle item, const Rules& rules, bool best, std::optional<std::int64_t> mod) {
        Loans loans;
        const GridView grid = loans.view(item);
        return unlocked(
            [&] { return count_routes(grid, rules, best, mod, make_options(false, 1)); });
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  module.def("why_no_route", [](nb::handle item, const Rules& rules) {
    Loans loans;
    return detail::why_no_route(detail::make_problem(loans.view(item), rules));
  });
  module.def("doubt_about_zeros",
             [](nb::handle item, bool boolean, const Rules& rules, bool octile) {
               Loans loans;
               return detail::doubt_about_zeros(loans.view(item), boolean, rules, octile);
             });
  module.def("sample", sample);
  module.def("picture", picture, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg());
  module.def("totals", [](nb::handle item, const Rules& rules, int threads) {
    Loans loans;
    const GridView grid = loans.view(item);
    return to_array(unlocked([&] { return totals(grid, rules, make_options(false, threads)); }),
                    grid.rows, grid.cols);
  });
  module.def(
      "verify",
      [](nb::handle item, const Rules& rules, const std::optional<Score>& score,
         const std::optional<Cells>& cells, int threads) {
        Loans loans;
        const GridView grid = loans.view(item);
        const std::optional<Result> answer = to_result(score, cells);
        const Verdict verdict =
            unlocked([&] { return verify(grid, rules, answer, make_options(false, threads)); });
        return std::pair(verdict.accepted, verdict.reason);
      },
      nb::arg(), nb::arg(), nb::arg().none().noconvert(), nb::arg().none().noconvert(), nb::arg());
}

void bind_readers(nb::module_& module) {
  nb::class_<Grid>(module, "Grid")
      .def_ro("batch", &Grid::batch)
      .def_prop_ro("boolean", [](const Grid& grid) { return grid.facts.boolean; })
      .def_prop_ro("shape",
                   [](const Grid& grid) {
                     return nb::make_tuple(grid.views.at(0).rows, grid.views.at(0).cols);
                   })
      .def_prop_ro("cell_size",
                   [](const Grid& grid) {
                     return std::pair(grid.facts.cell_size.height, grid.facts.cell_size.width);
                   })
      .def("check_file",
           [](const Grid& grid) {
             if (grid.check_file) grid.check_file();
           })
      .def("arrays", [](const Grid& grid) {
        nb::list arrays;
        for (const GridView& view : grid.views) arrays.append(to_arrays(view, nb::find(grid)));
        return arrays;
      });
  const nb::class_<LoadOptions> load_options(module, "LoadOptions");
  module.def("make_load_options", make_load_options, nb::arg().none(), nb::arg().none(),
             nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg(), nb::arg().none());
  module.def("load", [](const std::filesystem::path& path, const LoadOptions& options) {
    return unlocked([&] { return detail::load(path, options, reading()); });
  });
  module.def("parse", [](const nb::bytes& content, const LoadOptions& options) {
    const std::string_view text(content.c_str(), content.size());
    return unlocked([&] { return detail::parse(text, options, reading()); });
  });
  module.def("board_from_rows", [](const Words& rows) {
    return unlocked([&] { return detail::board_from_rows(rows); });
  });
  module.def("cards_from_rows", [](const Words& rows) {
    return unlocked([&] { return detail::cards_from_rows(rows); });
  });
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
  bind_solvers(module);
  bind_readers(module);
  bind_sequences(module);
  bind_speech(module);
  bind_maps(module);
}
