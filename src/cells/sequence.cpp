#include "cells/sequence.hpp"

#include <bit>
#include <limits>
#include <utility>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "base/system.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "model/moves.hpp"

namespace gridwalk::detail {
namespace {

// Whether the floating type F holds the integer.
template <class F, class Integer>
bool is_exact_in(Integer value) {
  const auto bits = static_cast<std::uint64_t>(+value);
  const std::uint64_t size = std::cmp_less(+value, 0) ? 0 - bits : bits;
  return static_cast<int>(std::bit_width(size)) - std::countr_zero(size) <=
         std::numeric_limits<F>::digits;
}

constexpr double float_limit = 0x1.ffffffp127;  // It rounds to infinity.

template <class Stored>
bool is_missing(const GridView& view, std::int64_t frame, std::int64_t f) {
  return is_masked(view.walls, frame, f) ||
         std::isnan(static_cast<double>(read<Stored>(address_of(view, frame, f))));
}

template <class Stored>
std::int64_t count_missing(const GridView& view, std::int64_t frame) {
  std::int64_t count = 0;
  for (std::int64_t f = 0; f < view.cols; ++f) count += is_missing<Stored>(view, frame, f) ? 1 : 0;
  return count;
}

// Returns the largest magnitude, or NaN if there is one: as bits, that is larger than any number.
template <class Stored, class Kept>
Kept convert(const void* first, std::ptrdiff_t stride, std::int64_t count, Kept* out) {
  using Bits = std::conditional_t<sizeof(Kept) == 8, std::uint64_t, std::uint32_t>;
  Bits largest = 0;
  for (std::int64_t k = 0; k < count; ++k) {
    const auto value =
        static_cast<Kept>(read<Stored>(static_cast<const std::byte*>(first) + k * stride));
    out[k] = value;
    largest = std::max<Bits>(largest, std::bit_cast<Bits>(value) << 1);
  }
  return std::bit_cast<Kept>(largest >> 1);
}

std::string shape_of(const Sequence& sequence) {
  return concat(sequence.name(), " has ", counted(sequence.size(), "frame"), " of ",
                counted(sequence.features(), "feature"), " (", sequence.size(), " x ",
                sequence.features(), ")");
}

}  // namespace

Sequence::Sequence(const GridView& view, Metric metric, Name called, Missing missing,
                   Progress* progress)
    : name_(std::move(called)),
      given_metric_(metric),
      metric_(has_edit_costs(metric) ? Metric::euclidean : metric),
      size_(view.rows),
      features_(view.cols) {
  if (size_ <= 0 || features_ <= 0) fail(name(), " is empty (", size_, " x ", features_, ")");
  if (std::max(size_, features_) > max_side)
    fail(name(), " is too long (the limit is ", max_side, ")");
  if (metric == Metric::msm && features_ > 1)
    fail("the metric msm takes one feature, but ", name(), " has ", features_,
         "; twe takes several");
  if (!view.data) fail(name(), " has no stored values");
  visit_type(view.type, [&]<class Stored>(Stored) {
    if constexpr (sizeof(Stored) <= 2 || std::is_same_v<Stored, float>) {
      copy<Stored>(view, missing, narrow_, progress);
    } else {
      copy<Stored>(view, missing, wide_, progress);
    }
  });
}

template <class Stored, class Kept>
void Sequence::copy(const GridView& view, Missing missing, std::vector<Kept>& kept,
                    Progress* progress) {
  while (missing == padding && size_ > 0 && count_missing<Stored>(view, size_ - 1) == features_)
    --size_;
  if (size_ == 0) fail(name(), " is empty: every frame is NaN, which is padding");

  const auto count = static_cast<std::size_t>(size_ * features_);
  allocating([&] { return concat("a copy of ", name()); },
             static_cast<double>(count) * sizeof(Kept),
             [&] {
               if (count > kept.max_size()) throw std::bad_alloc();
               kept.reserve(count);
             });
  prefer_huge_pages(kept.data(), count * sizeof(Kept));
  has_integers_ = std::is_integral_v<Stored>;
  // Most runs of frames have only such values as fit every precision, and need no closer look.
  const double harmless = has_integers_ ? 0x1p24 : float_limit;
  const std::int64_t run = features_ == 1 ? 2048 : 1;
  for (std::int64_t first = 0; first < size_; first += run) {
    const std::int64_t end = std::min(first + run, size_);
    const std::int64_t added = (end - first) * features_;
    if (std::ssize(kept) < end * features_)
      kept.resize(std::min<std::size_t>(count, end * features_ + 2048));
    const Kept largest = convert<Stored>(address_of(view, first, 0),
                                         features_ == 1 ? view.row_stride : view.col_stride, added,
                                         &kept[first * features_]);
    if (largest < harmless && !view.walls.data) {
      magnitude_ = std::max<double>(magnitude_, largest);
    } else {
      for (std::int64_t frame = first; frame < end; ++frame)
        check_frame<Stored>(view, missing, frame, &kept[frame * features_]);
    }
    for (std::int64_t frame = first; metric_ == Metric::cosine && frame < end; ++frame)
      add_lengths(frame, &kept[frame * features_]);
    if (progress) progress->busy(added);
  }
}

template <class Stored, class Kept>
void Sequence::check_frame(const GridView& view, Missing missing, std::int64_t frame,
                           Kept* values) {
  if (missing == gaps && count_missing<Stored>(view, frame) > 0) {
    if (gaps_.empty() || gaps_.back().end < frame) gaps_.push_back({frame, frame});
    ++gaps_.back().end;
    std::fill_n(values, features_, metric_ == Metric::cosine ? 1 : 0);
    return;
  }
  bool fits_float = true;
  for (std::int64_t f = 0; f < features_; ++f) {
    if (is_missing<Stored>(view, frame, f)) {
      fail(place_of(frame, f), " is ", is_masked(view.walls, frame, f) ? "masked" : "NaN",
           missing == padding ? "; only whole frames at the end are padding" : "");
    }
    if (!std::isfinite(values[f])) fail(place_of(frame, f), " is ", double{values[f]});
    if constexpr (std::is_integral_v<Stored>) {
      const auto stored = read<Stored>(address_of(view, frame, f));
      if (!is_exact_in<double>(stored)) {
        fail(place_of(frame, f), " is ", stored, ", which float64 would round; subtract an ",
             "offset from every sequence first");
      }
      fits_float &= is_exact_in<float>(stored);
    }
    fits_float &= std::abs(values[f]) < float_limit;
    magnitude_ = std::max<double>(magnitude_, std::abs(values[f]));
  }
  if (metric_ != Metric::cosine && !fits_float && misfits_[0] < 0) misfits_[0] = frame;
}

template <class Kept>
void Sequence::add_lengths(std::int64_t frame, const Kept* values) {
  if (std::all_of(values, values + features_, [](Kept value) { return value == 0; }))
    fail("frame ", frame, " of ", name(), " is zero, so it has no cosine distance");
  float narrow = 0;
  double wide = 0;
  for (std::int64_t f = 0; f < features_; ++f) {
    narrow += static_cast<float>(values[f]) * static_cast<float>(values[f]);
    wide += double{values[f]} * double{values[f]};
  }
  if (misfits_[0] < 0 && !std::isnormal(narrow)) misfits_[0] = frame;
  if (misfits_[1] < 0 && !std::isnormal(wide)) misfits_[1] = frame;
  std::get<0>(lengths_).push_back(std::sqrt(narrow));
  std::get<1>(lengths_).push_back(std::sqrt(wide));
}

std::string Sequence::name() const {
  return name_.index < 0 ? name_.whole : concat(name_.whole, '[', name_.index, ']');
}

std::string Sequence::place_of(std::int64_t frame, std::int64_t feature) const {
  return concat("frame ", frame, " of ", name(),
                features_ > 1 ? concat(", in feature ", feature, ',') : "");
}

void Sequence::refuse(std::int64_t frame, std::size_t bytes) const {
  const bool cosine = metric_ == Metric::cosine;
  fail(cosine ? "the squared length of frame " : "frame ", frame, " of ", name(),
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
