#include "cells/sequence.hpp"

#include <bit>
#include <limits>
#include <span>
#include <utility>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "base/system.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

// Whether the floating type F holds the integer.
template <class F, class Integer>
bool is_exact_in(Integer value) {
  const auto bits = static_cast<std::uint64_t>(value);
  const std::uint64_t size = std::cmp_less(+value, 0) ? 0 - bits : bits;
  return static_cast<int>(std::bit_width(size)) - std::countr_zero(size) <=
         std::numeric_limits<F>::digits;
}

std::string shape_of(const Sequence& sequence) {
  return concat(sequence.name(), " has ", counted(sequence.size(), "frame"), " of ",
                counted(sequence.features(), "feature"), " (", sequence.size(), " x ",
                sequence.features(), ")");
}

}  // namespace

Sequence::Sequence(const GridView& view, Metric metric, std::string name, Padding padding,
                   Progress* progress)
    : name_(std::move(name)), metric_(metric), size_(view.rows), features_(view.cols) {
  if (size_ <= 0 || features_ <= 0) fail(name_, " is empty (", size_, " x ", features_, ")");
  if (std::max(size_, features_) > max_side)
    fail(name_, " is too long (the limit is ", max_side, ")");
  if (!view.data) fail(name_, " has no stored values");
  visit_type(view.type, [&]<class Stored>(Stored) {
    if constexpr (sizeof(Stored) <= 2 || std::is_same_v<Stored, float>) {
      copy<Stored>(view, padding, narrow_, progress);
    } else {
      copy<Stored>(view, padding, wide_, progress);
    }
  });
}

template <class Stored, class Kept>
void Sequence::copy(const GridView& view, Padding padding, std::vector<Kept>& kept,
                    Progress* progress) {
  const auto is_missing = [&](std::int64_t frame, std::int64_t f) {
    return is_masked(view.walls, frame, f) ||
           std::isnan(static_cast<double>(read<Stored>(address_of(view, frame, f))));
  };
  const auto is_padding = [&](std::int64_t frame) {
    for (std::int64_t f = 0; f < features_; ++f) {
      if (!is_missing(frame, f)) return false;
    }
    return true;
  };
  while (padding == trailing_nan && size_ > 0 && is_padding(size_ - 1)) --size_;
  if (size_ == 0) fail(name_, " is empty: every frame is NaN, which is padding");

  const auto count = static_cast<std::size_t>(size_ * features_);
  allocating([&] { return concat("a copy of ", name_); }, static_cast<double>(count) * sizeof(Kept),
             [&] {
               if (count > kept.max_size()) throw std::bad_alloc();
               kept.reserve(count);
             });
  prefer_huge_pages(kept.data(), count * sizeof(Kept));
  has_integers_ = std::is_integral_v<Stored>;
  constexpr double float_limit = 0x1.ffffffp127;  // It rounds to infinity.
  double magnitude = 0;
  for (std::int64_t frame = 0; frame < size_; ++frame) {
    bool fits_float = true;
    for (std::int64_t f = 0; f < features_; ++f) {
      const auto stored = read<Stored>(address_of(view, frame, f));
      const auto value = static_cast<Kept>(stored);
      if (is_masked(view.walls, frame, f) || !std::isfinite(value)) [[unlikely]] {
        const bool missing = is_missing(frame, f);
        fail(
            place_of(frame, f), " is ",
            is_masked(view.walls, frame, f) ? "masked"
            : missing                       ? "NaN"
                                            : concat(double{value}),
            padding == trailing_nan && missing ? "; only whole frames at the end are padding" : "");
      }
      if constexpr (std::is_integral_v<Stored>) {
        if (!is_exact_in<double>(stored)) {
          fail(place_of(frame, f), " is ", stored, ", which float64 would round; subtract an ",
               "offset from every sequence first");
        }
        fits_float &= is_exact_in<float>(stored);
      }
      fits_float &= std::abs(value) < float_limit;
      magnitude = std::max<double>(magnitude, std::abs(value));
      kept.push_back(value);
    }
    if (metric_ == Metric::cosine) {
      check_lengths(frame, &kept[frame * features_]);
    } else if (!fits_float && misfits_[0] < 0) {
      misfits_[0] = frame;
    }
    if (progress) progress->busy(features_);
  }
  magnitude_ = magnitude;
}

template <class Kept>
void Sequence::check_lengths(std::int64_t frame, const Kept* values) {
  if (std::all_of(values, values + features_, [](Kept value) { return value == 0; }))
    fail("frame ", frame, " of ", name_, " is zero, so it has no cosine distance");
  if (misfits_[0] < 0 && !std::isnormal(Frame<float, Kept>::squared_length(values, features_)))
    misfits_[0] = frame;
  if (misfits_[1] < 0 && !std::isnormal(Frame<double, Kept>::squared_length(values, features_)))
    misfits_[1] = frame;
}

std::string Sequence::place_of(std::int64_t frame, std::int64_t feature) const {
  return concat("frame ", frame, " of ", name_,
                features_ > 1 ? concat(", in feature ", feature, ',') : "");
}

void Sequence::refuse(std::int64_t frame, std::size_t bytes) const {
  const bool cosine = metric_ == Metric::cosine;
  fail(cosine ? "the squared length of frame " : "frame ", frame, " of ", name_,
       has_integers_ && !cosine ? " would be rounded as float" : " is out of the range of float",
       8 * bytes);
}

void check_features(const Sequence& x, const Sequence& y) {
  if (x.features() == y.features()) return;
  const bool both_turned = x.size() == y.size() && x.size() < std::max(x.features(), y.features());
  const std::string turn = both_turned                ? "both"
                           : x.size() == y.features() ? x.name()
                           : y.size() == x.features() ? y.name()
                                                      : "";
  fail(
      "the features differ in number: ", shape_of(x), ", but ", shape_of(y),
      turn.empty() ? "" : concat("; time is the first axis, and transposing ", turn, " would fit"));
}

}  // namespace gridwalk::detail
