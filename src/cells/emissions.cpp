#include "cells/emissions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/message.hpp"
#include "base/threads.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double flat(double value) { return std::isinf(value) ? value : 0; }

std::vector<std::int64_t> classes_in_use(std::span<const std::int64_t> tokens, std::int64_t blank) {
  std::vector<bool> used(std::max(blank, tokens.empty() ? 0 : std::ranges::max(tokens)) + 1);
  used[blank] = true;
  for (const std::int64_t token : tokens) used[token] = true;
  std::vector<std::int64_t> classes;
  for (std::int64_t label = 0; label < std::ssize(used); ++label) {
    if (used[label]) classes.push_back(label);
  }
  return classes;
}

[[noreturn]] void refuse_frame(const GridView& log_probs, std::int64_t frame,
                               std::span<const std::int64_t> classes) {
  for (const std::int64_t label : classes) {
    const auto value = read_as<double>(log_probs.type, address_of(log_probs, frame, label));
    if (std::isnan(value)) fail("frame ", frame, " has NaN for class ", label);
    if (value == infinity)
      fail("frame ", frame, " has inf for class ", label,
           " (only -inf is allowed, to forbid a class)");
  }
  fail("frame ", frame, " changed while it was being read");
}

bool holds_probabilities(const GridView& grid) {
  for (std::int64_t frame = 0; frame < grid.rows; ++frame) {
    double sum = 0;
    for (std::int64_t label = 0; label < grid.cols; ++label) {
      const auto value = stored_value<double>(grid, cell_at(frame, label));
      if (value < 0 || std::isnan(value)) return false;
      sum += value;
    }
    if (std::abs(sum - 1) > 0.01) return false;
  }
  return grid.rows > 0;
}

}  // namespace

void check_log_probs(const GridView& log_probs, std::int64_t blank) {
  if (log_probs.rows < 0 || log_probs.cols <= 0)
    fail("log_probs is ", log_probs.rows, " x ", log_probs.cols);
  if (std::max(log_probs.rows, log_probs.cols) > max_side)
    fail("log_probs is too large (the limit for a side is ", max_side, ")");
  if (log_probs.rows > 0 && !log_probs.data) fail("log_probs has no stored values");
  if (log_probs.walls.data) fail("log_probs takes no mask; -inf forbids a class in a frame");
  if (blank < 0 || blank >= log_probs.cols)
    fail("the blank is ", blank, ", but the classes are 0 to ", log_probs.cols - 1);
  if (holds_probabilities(log_probs))
    fail("log_probs holds probabilities: no value is below 0, and each frame adds up to 1; pass ",
         "their logarithms");
}

void check_tokens(std::span<const std::int64_t> tokens, std::int64_t blank, std::int64_t classes,
                  std::string_view noun, std::string_view where) {
  for (std::size_t k = 0; k < tokens.size(); ++k) {
    if (tokens[k] == blank)
      fail(noun, ' ', k, where, " is the blank (", blank, "), which no transcript holds");
    if (tokens[k] < 0 || tokens[k] >= classes)
      fail(noun, ' ', k, where, " is ", tokens[k], ", but the classes are 0 to ", classes - 1);
  }
}

Emissions::Emissions(const GridView& log_probs, std::span<const std::int64_t> tokens,
                     std::int64_t blank, std::optional<double> gap_cost, int threads,
                     Progress& progress)
    : log_probs_(log_probs), frames_(log_probs.rows) {
  std::vector<std::int64_t> classes = classes_in_use(tokens, blank);
  for (const std::int64_t label : classes) offsets_.push_back(label * log_probs.col_stride);
  places_.reserve(tokens.size() + 1);
  for (const std::int64_t token : tokens)
    places_.push_back(std::ranges::lower_bound(classes, token) - classes.begin());
  places_.push_back(classes.size());
  values_.assign(classes.size() + 1, -infinity);
  if (gap_cost) classes.resize(log_probs.cols);
  if (gap_cost) std::iota(classes.begin(), classes.end(), 0);

  constexpr std::int64_t values_per_task = 1 << 16;
  const std::int64_t run = divide_up(values_per_task, std::ssize(classes));
  threads = thread_count(threads, frames() / run / 16);
  parallel_for(threads, divide_up(frames(), run), progress, [&](Tasks& tasks, Progress& own) {
    while (const auto task = tasks.next()) {
      const Interval some{*task * run, std::min((*task + 1) * run, frames())};
      visit_type(log_probs.type, [&]<class Stored>(Stored) {
        survey<Stored>(some, classes, blank, gap_cost.value_or(0));
      });
      own.busy(some.size() * std::ssize(classes));
    }
  });
  for (std::int64_t frame = 0; frame < frames(); ++frame) {
    if (frames_[frame].best == infinity) refuse_frame(log_probs, frame, classes);
  }
}

// A frame that is at fault gets infinity as its best.
template <class Stored>
void Emissions::survey(Interval frames, std::span<const std::int64_t> classes, std::int64_t blank,
                       double gap_cost) {
  const GridView grid = log_probs_;
  for (std::int64_t frame = frames.begin; frame < frames.end; ++frame) {
    const auto at = [&](std::int64_t label) {
      return detail::read<Stored>(address_of(grid, frame, label));
    };
    auto highest = at(blank);
    bool has_nan = false;
    for (const std::int64_t label : classes) {
      has_nan |= std::isnan(static_cast<double>(at(label)));
      highest = std::max(highest, at(label));
    }
    const double best = has_nan ? infinity : static_cast<double>(highest);
    const auto silence = static_cast<double>(at(blank));
    frames_[frame] = {silence, std::max(silence, best - gap_cost), best};
  }
}

Emissions::Values Emissions::read(std::int64_t frame, Interval tokens) {
  const std::byte* const first = address_of(log_probs_, frame, 0);
  tokens = tokens.within({0, std::ssize(places_) - 1});
  visit_type(log_probs_.type, [&]<class Stored>(Stored) {
    const auto convert = [first, offsets = offsets_.data(),
                          values = values_.data()](std::size_t place) {
      values[place] = static_cast<double>(detail::read<Stored>(first + offsets[place]));
    };
    if (tokens.size() < std::ssize(offsets_)) {
      for (std::int64_t k = tokens.begin; k < tokens.end; ++k) convert(places_[k]);
    } else {
      for (std::size_t place = 0; place < offsets_.size(); ++place) convert(place);
    }
  });
  if (flat_) std::ranges::transform(values_, values_.begin(), flat);
  return {values_.data(), places_.data()};
}

void Emissions::flatten() {
  flat_ = true;
  for (Frame& frame : frames_) frame = {flat(frame.blank), flat(frame.gap), flat(frame.best)};
}

}  // namespace gridwalk::detail
