// The binding of the functions on sequences.
#include "solvers/many/sequences.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "calls.hpp"
#include "cells/pair.hpp"
#include "model/limits.hpp"
#include "model/words.hpp"
#include "rules.hpp"

namespace gridwalk::python {
namespace {

using Views = std::span<const GridView>;

// `keywords` is (the rules in words, whether the caller has named the time axis).
Rules rules_for(Views xs, Views ys, const nb::tuple& keywords,
                detail::Task task = detail::Task::pairs) {
  if (!nb::cast<bool>(keywords[1])) detail::check_time_axis(xs, ys, detail::Caller::python);
  const auto longest = [](Views set) {
    return set.empty() ? detail::max_side : std::ranges::max(set, {}, &GridView::rows).rows;
  };
  const GridView largest = detail::computed_view(nullptr, longest(xs), longest(ys));
  return resolve(task, nb::str("dtw"), nb::cast<nb::dict>(keywords[0]), {}, {&largest, 1});
}

}  // namespace

void bind_sequences(nb::module_& module) {
  nb::class_<Pair>(module, "Pair")
      .def("__init__",
           [](Pair* self, nb::handle x, nb::handle y, std::string_view metric, bool has_time_axis) {
             Loans loans;
             const GridView rows = loans.view(x);
             const GridView cols = loans.view(y);
             if (!has_time_axis)
               detail::check_time_axis({&rows, 1}, {&cols, 1}, detail::Caller::python);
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
      [](nb::handle xs, nb::handle ys, std::string_view word, const nb::tuple& keywords,
         int threads, nb::handle progress) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const std::vector<GridView> rows = loans.batch(xs);
        std::optional<std::vector<GridView>> cols;
        if (!ys.is_none()) cols = loans.batch(ys);
        const Rules rules = rules_for(rows, cols ? *cols : rows, keywords);
        return to_array(unlocked([&] {
                          return dtw_pairwise(rows, cols, metric, rules,
                                              make_options(false, threads, progress));
                        }),
                        rows.size(), cols ? cols->size() : rows.size());
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  module.def(
      "dtw_nearest",
      [](nb::handle queries, nb::handle series, std::int64_t k, std::string_view word,
         const nb::tuple& keywords, int threads, nb::handle progress) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const std::vector<GridView> rows = loans.batch(queries);
        std::optional<std::vector<GridView>> cols;
        if (!series.is_none()) cols = loans.batch(series);
        const Rules rules = rules_for(rows, cols ? *cols : rows, keywords);
        const std::vector<Neighbour> found = unlocked([&] {
          return dtw_nearest(rows, cols, k, metric, rules, make_options(false, threads, progress));
        });
        std::vector<double> scores(found.size());
        std::vector<std::int64_t> indices(found.size());
        std::ranges::transform(found, scores.begin(), &Neighbour::score);
        std::ranges::transform(found, indices.begin(), &Neighbour::index);
        return nb::make_tuple(to_array(std::move(scores), rows.size(), k),
                              to_array(std::move(indices), rows.size(), k));
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  module.def(
      "dtw_average",
      [](nb::handle xs, nb::handle initial, std::int64_t iterations,
         const std::vector<double>& weights, const nb::tuple& keywords, int threads,
         nb::handle progress) {
        Loans loans;
        const std::vector<GridView> set = loans.batch(xs);
        std::optional<GridView> start;
        if (!initial.is_none()) start = loans.view(initial);
        const Rules rules = rules_for(start ? Views(&*start, 1) : set, set, keywords);
        std::vector<double> values = unlocked([&] {
          const Options options = make_options(false, threads, progress);
          std::optional<detail::Sequence> first;
          if (start)
            first.emplace(*start, Metric::sqeuclidean, "initial", detail::Sequence::padding);
          return detail::average(detail::padded_set(set, Metric::sqeuclidean, "xs", options),
                                 first ? &*first : nullptr, iterations, rules, options, {},
                                 weights);
        });
        const std::size_t frames = values.size() / set[0].cols;
        return to_array(std::move(values), frames, set[0].cols);
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  module.def("check_set", [](nb::handle set, std::string_view metric, std::string_view name) {
    Loans loans;
    const std::vector<GridView> views = loans.batch(set);
    run_unlocked([&] {
      const auto sequences =
          detail::padded_set(views, detail::parse_metric(metric), name, make_options(false, 1));
      detail::check_sets<double>(sequences, {});
    });
  });
  module.def("is_symmetric", [](std::string_view metric, const nb::tuple& keywords) {
    const Rules rules = rules_for({}, {}, keywords);
    return detail::is_symmetric(rules, detail::compile(rules, detail::parse_metric(metric)));
  });
  module.def("dtw_score", [](nb::handle x, nb::handle y, std::string_view metric,
                             const nb::tuple& keywords, int threads, nb::handle progress) {
    Loans loans;
    const GridView rows = loans.view(x);
    const GridView cols = loans.view(y);
    const Rules rules = rules_for({&rows, 1}, {&cols, 1}, keywords);
    return to_python(unlocked([&] {
      return dtw(rows, cols, detail::parse_metric(metric), rules,
                 make_options(false, threads, progress));
    }));
  });
  module.def("check_time_axis", [](std::int64_t rows, std::int64_t cols) {
    const GridView shape = detail::computed_view(nullptr, rows, cols);
    detail::check_time_axis({&shape, 1}, {}, detail::Caller::python);
  });
  module.def(
      "dtw_search",
      [](nb::handle query, nb::handle series, std::optional<std::int64_t> k,
         std::optional<double> limit, std::string_view word, const nb::tuple& keywords, int threads,
         bool normalize, nb::handle type, nb::handle progress) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const GridView rows = loans.view(query);
        const GridView cols = loans.view(series);
        const Rules rules =
            rules_for({&rows, 1}, {&cols, 1}, keywords,
                      normalize ? detail::Task::normalised_search : detail::Task::search);
        std::vector<Result> matches = unlocked([&] {
          return dtw_search(rows, cols, k, limit, metric, rules,
                            make_options(true, threads, progress), normalize);
        });
        return to_python({std::move_iterator(matches.begin()), std::move_iterator(matches.end())},
                         type);
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg(), nb::arg(), nb::arg());
}

}  // namespace gridwalk::python
