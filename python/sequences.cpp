// The binding of the functions on sequences.
#include "api/sequences.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include "calls.hpp"
#include "model/words.hpp"

namespace gridwalk::python {

void bind_sequences(nb::module_& module) {
  nb::class_<Pair>(module, "Pair")
      .def("__init__",
           [](Pair* self, nb::handle x, nb::handle y, std::string_view metric) {
             Loans loans;
             new (self) Pair(loans.view(x), loans.view(y), detail::parse_metric(metric));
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
      [](nb::handle query, nb::handle series, std::int64_t k, std::optional<double> limit,
         std::string_view word, const Rules& rules, int threads, nb::handle type) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const GridView rows = loans.view(query);
        const GridView cols = loans.view(series);
        const std::vector<Result> matches = unlocked([&] {
          return dtw_search(rows, cols, k, limit, metric, rules, make_options(true, threads));
        });
        return to_python({matches.begin(), matches.end()}, type);
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg());
}

}  // namespace gridwalk::python
