// Map and Field. A Map's lock is only taken under the GIL, so no fork can inherit it locked.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "api/map_versions.hpp"
#include "api/replay.hpp"
#include "calls.hpp"
#include "model/words.hpp"
#include "places.hpp"

namespace gridwalk::python {
namespace {

using detail::MapVersions;
using Values = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// Keeps one version's cells as they are.
struct Version {
  std::shared_ptr<const detail::MapState> state;

  [[nodiscard]] const GridView& grid() const { return state->problem().grid; }
  [[nodiscard]] detail::Region cells_of(nb::handle place) const {
    return detail::resolve(to_place(place), state->problem(), "the cell");
  }
};

struct BoundField {
  Field field;
  std::int64_t rows;
  std::int64_t cols;

  template <auto Table>
  [[nodiscard]] nb::object table() const {
    return to_array(unlocked([&] { return (field.*Table)(make_options(false, 1)); }), rows, cols);
  }
};

void bind_version(nb::module_& module) {
  nb::class_<Version>(module, "Version")
      .def("arrays", [](const Version& self) { return to_arrays(self.grid(), nb::find(self)); })
      .def("why_no_route",
           [](const Version& self, nb::handle start, nb::handle end) {
             detail::Problem problem = self.state->problem();
             problem.starts = self.cells_of(start);
             problem.ends = self.cells_of(end);
             return detail::why_no_route(problem);
           })
      .def("why_no_start",
           [](const Version& self, nb::handle start) {
             return detail::why_unusable(self.state->problem(), self.cells_of(start), "start");
           })
      .def(
          "field",
          [](const Version& self, nb::handle start, std::optional<double> limit, int threads,
             nb::handle progress) {
            const Place from = to_place(start);
            return BoundField{unlocked([&] {
                                return self.state->field(from, limit,
                                                         make_options(true, threads, progress));
                              }),
                              self.grid().rows, self.grid().cols};
          },
          nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}

}  // namespace

void bind_maps(nb::module_& module) {
  bind_version(module);
  module.def(
      "catchments",
      [](nb::handle item, const Rules& rules, std::optional<double> limit, int threads,
         nb::handle progress) {
        Loans loans;
        const GridView grid = loans.view(item);
        auto found = unlocked([&] {
          return detail::find_catchments(grid, rules, limit, make_options(false, threads, progress),
                                         {});
        });
        return nb::make_tuple(to_array(std::move(found.totals), grid.rows, grid.cols),
                              to_array(std::move(found.sources), grid.rows, grid.cols));
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  nb::class_<MapVersions>(module, "Map")
      .def("__init__",
           [](MapVersions* self, nb::handle item, const Rules& rules) {
             Loans loans;
             const GridView grid = loans.view(item);
             new (self) MapVersions(unlocked(
                 [&] { return detail::make_map(grid, rules, make_options(false, 1), {}); }));
           })
      .def("newest", [](const MapVersions& self) { return Version{self.newest()}; })
      .def_prop_ro("wall",
                   [](const MapVersions& self) {
                     return detail::worst_infinity(self.newest()->problem().goal());
                   })
      .def(
          "solve",
          [](const MapVersions& self, nb::handle start, nb::handle end, bool route,
             std::optional<std::string_view> facing, nb::handle progress) {
            const Place from = to_place(start);
            const Place to = to_place(end);
            const auto step = facing ? std::optional(detail::parse_facing(*facing)) : std::nullopt;
            return to_python(unlocked([&, state = self.newest()] {
              return state->solve(from, to, make_options(route, 1, progress), step);
            }));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("solve_many",
           [](const MapVersions& self, const Cells& starts, const Cells& ends, bool route,
              int threads, nb::handle type, nb::handle progress) {
             const std::vector<Cell> from = to_cells(starts);
             const std::vector<Cell> to = to_cells(ends);
             return to_python(unlocked([&, state = self.newest()] {
                                return state->solve_many(from, to,
                                                         make_options(route, threads, progress));
                              }),
                              type);
           })
      .def("cost_matrix",
           [](const MapVersions& self, const Cells& starts, const Cells& ends, int threads,
              nb::handle progress) {
             const std::vector<Cell> from = to_cells(starts);
             const std::vector<Cell> to = to_cells(ends);
             return to_array(unlocked([&, state = self.newest()] {
                               return state->cost_matrix(from, to,
                                                         make_options(false, threads, progress));
                             }),
                             from.size(), to.size());
           })
      .def("set",
           [](MapVersions& self, const Cells& cells, const Values& values) {
             self.apply({to_cells(cells), {values.data(), values.data() + values.size()}});
           })
      .def("prepare", [](MapVersions& self, nb::handle progress) {
        auto landmarks = unlocked([&, state = self.newest()] {
          return state->new_landmarks(make_options(false, 1, progress));
        });
        if (landmarks) self.apply({{}, {}, std::move(landmarks)});
      });

  nb::class_<BoundField>(module, "Field")
      .def("totals", &BoundField::table<&Field::totals>)
      .def("source", &BoundField::table<&Field::source>)
      .def("step", &BoundField::table<&Field::step>)
      .def("steps",
           [](const BoundField& self) {
             std::vector<std::int64_t> offsets;
             for (const Step step : self.field.steps())
               offsets.insert(offsets.end(), {step.drow, step.dcol});
             const std::size_t count = offsets.size() / 2;
             return to_array(std::move(offsets), count, 2);
           })
      .def("route_to", [](const BoundField& self, std::int32_t row, std::int32_t col) {
        return to_python(unlocked([&] { return self.field.route_to({row, col}); }));
      });
}

}  // namespace gridwalk::python
