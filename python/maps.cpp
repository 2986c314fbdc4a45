// Map and Field.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "api/replay.hpp"
#include "calls.hpp"
#include "places.hpp"

namespace gridwalk::python {
namespace {

// The problem stays at hand to say why there is no route.
struct BoundMap {
  Map map;
  detail::Problem problem;

  [[nodiscard]] detail::Region cells_of(nb::handle place) const {
    return detail::resolve(to_place(place), problem.grid, Goal::min, "the cell");
  }
};

struct BoundField {
  Field field;
  std::int64_t rows;
  std::int64_t cols;
};

}  // namespace

void bind_maps(nb::module_& module) {
  nb::class_<BoundMap>(module, "Map")
      .def("__init__",
           [](BoundMap* self, nb::handle item, Rules rules) {
             Loans loans;
             const GridView grid = loans.view(item);
             const Map map = unlocked([&] { return Map(grid, rules, make_options(false, 1)); });
             rules.start = rules.end = Place::top_left;
             new (self) BoundMap{map, detail::make_problem(map.view(), rules)};
           })
      .def("arrays",
           [](const BoundMap& self) { return to_arrays(self.map.view(), nb::find(self)); })
      .def("solve",
           [](const BoundMap& self, nb::handle start, nb::handle end, bool route) {
             const Place from = to_place(start);
             const Place to = to_place(end);
             return to_python(
                 unlocked([&] { return self.map.solve(from, to, make_options(route, 1)); }));
           })
      .def("why_no_route",
           [](const BoundMap& self, nb::handle start, nb::handle end) {
             detail::Problem problem = self.problem;
             problem.starts = self.cells_of(start);
             problem.ends = self.cells_of(end);
             return detail::why_no_route(problem);
           })
      .def("why_no_start",
           [](const BoundMap& self, nb::handle start) {
             return detail::why_unusable(self.problem, self.cells_of(start), "start");
           })
      .def("solve_many",
           [](const BoundMap& self, const Cells& starts, const Cells& ends, bool route, int threads,
              nb::handle type) {
             const std::vector<Cell> from = to_cells(starts);
             const std::vector<Cell> to = to_cells(ends);
             return to_python(unlocked([&] {
                                return self.map.solve_many(from, to, make_options(route, threads));
                              }),
                              type);
           })
      .def(
          "field",
          [](const BoundMap& self, nb::handle start, std::optional<double> limit) {
            const Place from = to_place(start);
            return BoundField{
                unlocked([&] { return self.map.field(from, limit, make_options(true, 1)); }),
                self.map.view().rows, self.map.view().cols};
          },
          nb::arg(), nb::arg().none());
  nb::class_<BoundField>(module, "Field")
      .def("totals",
           [](const BoundField& self) {
             return to_array(unlocked([&] { return self.field.totals(make_options(false, 1)); }),
                             self.rows, self.cols);
           })
      .def("source",
           [](const BoundField& self) {
             return to_array(unlocked([&] { return self.field.source(make_options(false, 1)); }),
                             self.rows, self.cols);
           })
      .def("route_to", [](const BoundField& self, std::int32_t row, std::int32_t col) {
        return to_python(unlocked([&] { return self.field.route_to({row, col}); }));
      });
}

}  // namespace gridwalk::python
