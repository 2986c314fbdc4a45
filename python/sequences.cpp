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
  module.def(
      "dtw_nearest",
      [](nb::handle queries, nb::handle series, std::int64_t k, std::string_view word,
         const Rules& rules, int threads) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const std::vector<GridView> rows = loans.batch(queries);
        std::optional<std::vector<GridView>> cols;
        if (!series.is_none()) cols = loans.batch(series);
        const std::vector<Neighbour> found = unlocked([&] {
          return dtw_nearest(rows, cols, k, metric, rules, make_options(false, threads));
        });
        std::vector<double> scores(found.size());
        std::vector<std::int64_t> indices(found.size());
        std::ranges::transform(found, scores.begin(), &Neighbour::score);
        std::ranges::transform(found, indices.begin(), &Neighbour::index);
        return nb::make_tuple(to_array(std::move(scores), rows.size(), k),
                              to_array(std::move(indices), rows.size(), k));
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  module.def(
      "dtw_average",
      [](nb::handle xs, nb::handle initial, std::int64_t iterations, const Rules& rules,
         int threads) {
        Loans loans;
        const std::vector<GridView> set = loans.batch(xs);
        std::optional<GridView> start;
        if (!initial.is_none()) start = loans.view(initial);
        std::vector<double> values = unlocked([&] {
          return dtw_average(set, start, iterations, rules, make_options(false, threads));
        });
        const std::size_t frames = values.size() / set[0].cols;
        return to_array(std::move(values), frames, set[0].cols);
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  module.def("check_search_rules", detail::check_search_rules);
  module.def(
      "dtw_search",
      [](nb::handle query, nb::handle series, std::optional<std::int64_t> k,
         std::optional<double> limit, std::string_view word, const Rules& rules, int threads,
         bool normalize, nb::handle type) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const GridView rows = loans.view(query);
        const GridView cols = loans.view(series);
        std::vector<Result> matches = unlocked([&] {
          return dtw_search(rows, cols, k, limit, metric, rules, make_options(true, threads),
                            normalize);
        });
        return to_python({std::move_iterator(matches.begin()), std::move_iterator(matches.end())},
                         type);
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg(), nb::arg());
}

}  // namespace gridwalk::python
