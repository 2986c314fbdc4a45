// The binding of the functions on sequences.
#include "solvers/many/sequences.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include "calls.hpp"
#include "cells/pair.hpp"
#include "model/words.hpp"

namespace gridwalk::python {

void bind_sequences(nb::module_& module) {
  nb::class_<Pair>(module, "Pair")
      .def("__init__",
           [](Pair* self, nb::handle x, nb::handle y, std::string_view metric) {
             Loans loans;
             const GridView rows = loans.view(x);
             const GridView cols = loans.view(y);
             new (self) Pair(unlocked([&] {
               return Pair(rows, cols, detail::parse_metric(metric), make_options(false, 1));
             }));
           })
      .def("sequences",
           [](const Pair& pair) {
             const auto& source =
                 dynamic_cast<const detail::PairSource&>(*detail::source_of(pair.view()));
             return nb::make_tuple(to_arrays(source.x().view(), nb::find(pair))[0],
                                   to_arrays(source.y().view(), nb::find(pair))[0]);
           })
      .def_prop_ro("shape", [](const Pair& pair) {
        return nb::make_tuple(pair.view().rows, pair.view().cols);
      });
  module.def(
      "dtw_pairwise",
      [](nb::handle xs, nb::handle ys, std::string_view word, const Rules& rules, int threads) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const std::vector<GridView> rows = loans.batch(xs);
        std::optional<std::vector<GridView>> cols;
        if (!ys.is_none()) cols = loans.batch(ys);
        return to_array(unlocked([&] {
                          return dtw_pairwise(rows, cols, metric, rules,
                                              make_options(false, threads));
                        }),
                        rows.size(), cols ? cols->size() : rows.size());
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  module.def("check_search_rules", detail::check_search_rules);
  module.def(
      "dtw_search",
      [](nb::handle query, nb::handle series, std::optional<std::int64_t> k,
         std::optional<double> limit, std::string_view word, const Rules& rules, int threads,
         nb::handle type) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const GridView rows = loans.view(query);
        const GridView cols = loans.view(series);
        std::vector<Result> matches = unlocked([&] {
          return dtw_search(rows, cols, k, limit, metric, rules, make_options(true, threads));
        });
        return to_python({std::move_iterator(matches.begin()), std::move_iterator(matches.end())},
                         type);
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg());
}

}  // namespace gridwalk::python
