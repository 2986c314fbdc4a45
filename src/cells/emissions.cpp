#include "cells/emissions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/message.hpp"
#include "base/sorted.hpp"
#include "cells/stored.hpp"

namespace gridwalk::detail {
namespace {

// The blank and the targets, sorted and distinct.
std::vector<std::int64_t> classes_in_use(std::span<const std::int64_t> targets, std::int64_t blank,
                                         std::int64_t count) {
  const auto is_class = [&](std::int64_t label) { return label >= 0 && label < count; };
  if (!is_class(blank)) fail("the blank is ", blank, ", but the classes are 0 to ", count - 1);
  for (std::size_t k = 0; k < targets.size(); ++k) {
    if (targets[k] == blank)
      fail("target ", k, " is the blank (", blank, "), which no transcript holds");
    if (!is_class(targets[k]))
      fail("target ", k, " is ", targets[k], ", but the classes are 0 to ", count - 1);
  }
  std::vector<std::int64_t> classes(targets.begin(), targets.end());
  classes.push_back(blank);
  sort_and_drop_repeats(classes);
  return classes;
}

template <class Stored>
void survey_classes(Emissions::Table& table, std::span<const std::int64_t> classes,
                    Progress& progress) {
  using Value = decltype(read<Stored>(nullptr));
  const GridView grid = table.log_probs;
  Value lowest = 0;
  Value highest = 0;
  for (std::int64_t frame = 0; frame < grid.rows; ++frame) {
    for (const std::int64_t label : classes) {
      const Value value = read<Stored>(address_of(grid, frame, label));
      if (value >= lowest && value <= highest) [[likely]]
        continue;
      const auto real = static_cast<double>(value);
      if (std::isnan(real)) fail("frame ", frame, " has NaN for class ", label);
      if (real == std::numeric_limits<double>::infinity()) {
        fail("frame ", frame, " has inf for class ", label,
             " (only -inf is allowed, to forbid a class)");
      }
      if (std::isinf(real)) continue;
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    progress.busy(std::ssize(classes));
  }
  table.lowest = static_cast<double>(lowest);
  table.highest = static_cast<double>(highest);
}

// Stores set the pace of staging, so two floats go out as one integer.
template <class T>
void store_pair(T first, T second, T* out) {
  if constexpr (sizeof(T) == 4 && std::endian::native == std::endian::little) {
    const std::uint64_t both = std::bit_cast<std::uint32_t>(first) |
                               std::uint64_t{std::bit_cast<std::uint32_t>(second)} << 32;
    std::memcpy(out, &both, sizeof both);
  } else {
    out[0] = first;
    out[1] = second;
  }
}

// Only tokens are looked up: a frame's blanks all have one value.
template <class T, class Stored>
class EmissionRows final : public RowStager<T> {
 public:
  EmissionRows(const Emissions::Table& table, Staging<T> staging)
      : table_(table), staging_(std::move(staging)) {
    assert(staging_.kept.mirror().orientation == Orientation{} && staging_.skew == 0 &&
           !staging_.negate);
  }

  std::optional<Rows<T>> stage(const BlockPosition& block, int rows, const BlockPosition& /*next*/,
                               Rows<T> room) override {
    const Interval states = block.cols.within({0, staging_.kept.mirror().cols});
    assert(!states.empty() && states.begin == block.cols.begin && states.begin % 2 == 0);
    const auto from_row = [&](int r) { return Rows<T>{room.data + r * room.stride, room.stride}; };
    int r = 0;
    for (; r + together <= rows; r += together) fill<together>(block.i + r, states, from_row(r));
    for (; r < rows; ++r) fill<1>(block.i + r, states, from_row(r));
    const T none = staging_.lanes.none;
    for (r = 0; r < rows; ++r) {
      T* const row = room.data + r * room.stride;
      for_each_side(block.cols, staging_.kept.cols_of(block.i + r), [&](Interval outside) {
        std::fill_n(row + (outside.begin - block.cols.begin), outside.size(), none);
      });
      // Careful lanes have another mark for a wall.
      if (std::isnan(none))
        std::replace(row, row + block.cols.size(), -std::numeric_limits<T>::infinity(), none);
    }
    return room;
  }

 private:
  // Frames that are filled at once, and so share the reading of each token's offset.
  static constexpr int together = 4;

  template <int Frames>
  void fill(std::int64_t first, Interval states, Rows<T> out) const {
    std::array<const std::byte*, Frames> frames{};
    std::array<T, Frames> blanks{};
    for (int r = 0; r < Frames; ++r) {
      frames[r] = address_of(table_.log_probs, first + r, 0);
      blanks[r] = static_cast<T>(read<Stored>(frames[r] + table_.blank_offset));
      out.data[r * out.stride + states.size() - 1] = blanks[r];  // in case no token follows it
    }
    const std::ptrdiff_t* const offsets = table_.token_offsets.data() + states.begin / 2;
    for (std::int64_t k = 0; k < states.size() / 2; ++k) {
      const std::ptrdiff_t offset = offsets[k];
      for (int r = 0; r < Frames; ++r) {
        store_pair(blanks[r], static_cast<T>(read<Stored>(frames[r] + offset)),
                   out.data + r * out.stride + 2 * k);
      }
    }
  }

  const Emissions::Table& table_;
  Staging<T> staging_;
};

}  // namespace

Emissions::Emissions(const GridView& log_probs, std::span<const std::int64_t> targets,
                     std::int64_t blank, Progress& progress)
    : table_{log_probs} {
  const std::vector<std::int64_t> classes = classes_in_use(targets, blank, log_probs.cols);
  visit_type(log_probs.type,
             [&]<class Stored>(Stored) { survey_classes<Stored>(table_, classes, progress); });
  table_.blank_offset = blank * log_probs.col_stride;
  table_.token_offsets.reserve(targets.size());
  for (const std::int64_t target : targets)
    table_.token_offsets.push_back(target * log_probs.col_stride);
}

GridView Emissions::view() const {
  return computed_view(this, table_.log_probs.rows, 2 * std::ssize(table_.token_offsets) + 1);
}

template <class T>
T Emissions::Cells<T>::value(Cell cell) const {
  return StoredCell(table_.log_probs, {cell.row, 0}).value<T>(table_.offset(cell.col));
}

template <class T>
Stagers<RowStager<T>> Emissions::Cells<T>::row_stagers(const Staging<T>& staging) const {
  return [&table = table_, staging] {
    return visit_type(table.log_probs.type,
                      [&]<class Stored>(Stored) -> std::unique_ptr<RowStager<T>> {
                        return std::make_unique<EmissionRows<T, Stored>>(table, staging);
                      });
  };
}

template class Emissions::Cells<float>;
template class Emissions::Cells<double>;

}  // namespace gridwalk::detail
