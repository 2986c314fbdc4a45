// Map and Field.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "api/replay.hpp"
#include "calls.hpp"
#include "places.hpp"

namespace gridwalk::python {
namespace {

// The rules stay at hand to say why there is no route.
struct BoundMap {
  Map map;
  Rules rules;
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
           [](BoundMap* self, nb::handle item, const Rules& rules) {
             Loans loans;
             const GridView grid = loans.view(item);
             new (self) BoundMap{unlocked([&] { return Map(grid, rules, make_options(false, 1)); }),
                                 rules};
           })
      .def("solve",
           [](const BoundMap& self, nb::handle start, nb::handle end, bool route) {
             const Place from = to_place(start);
             const Place to = to_place(end);
             return to_python(
                 unlocked([&] { return self.map.solve(from, to, make_options(route, 1)); }));
           })
      .def("why_no_route",
           [](const BoundMap& self, nb::handle start, nb::handle end) {
             Rules rules = self.rules;
             rules.start = to_place(start);
             rules.end = to_place(end);
             return detail::why_no_route(detail::make_problem(self.map.view(), rules));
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
