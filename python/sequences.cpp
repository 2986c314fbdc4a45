// The binding of the functions on sequences.
#include "solvers/many/sequences.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "calls.hpp"
#include "cells/pair.hpp"
#include "model/limits.hpp"
#include "model/words.hpp"
#include "rules.hpp"
#include "solvers/many/gradients.hpp"

namespace gridwalk::python {
namespace {

using Views = std::span<const GridView>;
using FrameCounts = std::vector<std::int64_t>;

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

std::vector<detail::Sequence> cropped_set(Views views, const FrameCounts& lengths, Metric metric,
                                          std::string_view name) {
  std::vector<detail::Sequence> sequences;
  sequences.reserve(views.size());
  for (GridView view : views) {
    view.rows = std::min(view.rows, lengths.at(sequences.size()));
    sequences.emplace_back(view, metric, detail::Sequence::Name(name, std::ssize(sequences)));
  }
  return sequences;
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
          return detail::weighted_average(set, weights, start, iterations, rules,
                                          make_options(false, threads, progress));
        });
        const std::size_t frames = values.size() / set[0].cols;
        return to_array(std::move(values), frames, set[0].cols);
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
  // `lengths` is None, or a list for each set, in which case NaN is no padding.
  module.def(
      "dtw_gradient",
      [](nb::handle xs, nb::handle ys, const std::optional<std::array<FrameCounts, 2>>& lengths,
         std::string_view word, const nb::tuple& keywords, std::array<bool, 2> wanted, int threads,
         nb::handle progress) {
        Loans loans;
        const Metric metric = detail::parse_metric(word);
        const std::array sets{loans.batch(xs), loans.batch(ys)};
        const Rules rules = rules_for(sets[0], sets[1], keywords);
        std::array<std::vector<double>, 2> gradients;
        std::vector<double> scores = unlocked([&] {
          const Options options = make_options(false, threads, progress);
          std::array<std::vector<detail::Sequence>, 2> copies;
          for (std::size_t side = 0; side < 2; ++side) {
            copies[side] =
                lengths ? cropped_set(sets[side], (*lengths)[side], metric, side == 0 ? "x" : "y")
                        : detail::padded_set(sets[side], metric, side == 0 ? "xs" : "ys", options);
            std::int64_t size = 0;
            for (const GridView& view : sets[side]) size += view.rows * view.cols;
            gradients[side].resize(wanted[side] ? size : 0);
          }
          std::array<std::int64_t, 2> used{};
          const auto outputs = [&](std::size_t k) {
            std::array<double*, 2> out{};
            for (std::size_t side = 0; side < 2; ++side) {
              if (wanted[side]) out[side] = &gradients[side][used[side]];
              used[side] += sets[side][k].rows * sets[side][k].cols;
            }
            return out;
          };
          return detail::score_pairs(copies[0], copies[1], outputs, rules, options);
        });
        return nb::make_tuple(to_array(std::move(scores)), to_array(std::move(gradients[0])),
                              to_array(std::move(gradients[1])));
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg());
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
