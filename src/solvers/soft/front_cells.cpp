#include "solvers/soft/front_cells.hpp"

#include <algorithm>

#include "cells/stored.hpp"

namespace gridwalk::detail {
namespace {

const Sequence& sequence_of(const SoftItem& item, int which) {
  const auto& pair = *pair_of(item.grid);
  return which == 0 ? pair.x() : pair.y();
}

// From the derivative by a frame that was divided by its length, to that by the frame as given.
void undo_normalising(const Sequence& sequence, std::int64_t frame, std::span<double> gradient) {
  const std::int64_t features = sequence.features();
  double along = 0;
  double length = 0;
  sequence.visit_frame<double>(frame, [&](const auto unit) {
    sequence.visit_values([&](const auto* values) {
      for (std::int64_t f = 0; f < features; ++f) {
        along += gradient[f] * unit[f];
        length += values[frame * features + f] * unit[f];
      }
    });
    for (std::int64_t f = 0; f < features; ++f)
      gradient[f] = (gradient[f] - along * unit[f]) / length;
  });
}

}  // namespace

// Along a front, the column falls by the skew with each row.
std::int64_t FrontCells::place_of_col(std::int64_t col) const {
  const std::int64_t skew = fronts_.skew;
  if (skew == 1) return fronts_ahead + fronts_.mirror.cols - 1 - col;
  return (col % skew + 1) * divide_up(fronts_.mirror.cols, skew) - 1 - col / skew;
}

void FrontCells::for_each_frame(int side, const auto& visit) const {
  const Mirror& mirror = fronts_.mirror;
  for (std::int64_t k = 0; k < (side == 0 ? mirror.rows : mirror.cols); ++k)
    side == 0 ? visit(mirror.flip_row(k), k) : visit(mirror.flip_col(k), place_of_col(k));
}

void FrontCells::begin(std::span<const SoftItem> items) {
  items_ = items;
  lanes_ = std::ssize(items);
  has_masks_ = fronts_.has_holes || std::ranges::any_of(items, [](const SoftItem& item) {
                 return item.grid.walls.data != nullptr;
               });
  sample_ = source_of(items[0].grid) ? &sequence_of(items[0], 0) : nullptr;
  has_gradients_ = items[0].gradients[0] || items[0].gradients[1];
  for (int side = 0; sample_ && side < 2; ++side) {
    Side& own = sides_[side] = {};
    const std::int64_t size = side == 0
                                  ? fronts_.mirror.rows
                                  : round_up(fronts_.mirror.cols, fronts_.skew) + 2 * fronts_ahead;
    own.stride = static_cast<std::ptrdiff_t>(
        (round_up(size * lanes_, soft_padding) + soft_padding) | soft_padding);
    own.frames = Entries(own.stride * sample_->features());
    if (items[0].gradients[sequence_on(side)])
      own.gradients = Entries(own.stride * sample_->features());
    if (items[0].row_sums && sequence_on(side) == 0) own.sums = Entries(own.stride);
    for (std::int64_t lane = 0; lane < lanes_; ++lane) {
      const Sequence& sequence = sequence_of(items[lane], sequence_on(side));
      for_each_frame(side, [&](std::int64_t frame, std::int64_t place) {
        sequence.copy_frame(frame, &own.frames[place * lanes_ + lane], own.stride);
      });
    }
  }
  ahead_fronts_ = {};
  const MoveTable& moves = problem_.moves;
  if (sample_ && sample_->features() >= 8 && fronts_.skew == 1 && !moves.pays_for_earlier &&
      !moves.has(Feature::corners))
    ahead_ = Entries(fronts_ahead * sides_[0].stride);
}

void FrontCells::read_ahead(std::int64_t front, Interval rows, double scale, double* out) {
  const std::ptrdiff_t stride = sides_[0].stride;
  if (!ahead_fronts_.contains(front)) {
    ahead_fronts_ = {front, front + fronts_ahead};
    ahead_rows_ = {};
    for (int k = 0; k < fronts_ahead; ++k)
      ahead_rows_ = ahead_rows_.joined(fronts_.rows(front + k));
    loops_.distances_ahead(pairs_at(places(front, ahead_rows_.begin), ahead_rows_.size() * lanes_),
                           static_cast<std::ptrdiff_t>(lanes_), scale, ahead_.data(), stride);
  }
  std::copy_n(
      &ahead_[(front - ahead_fronts_.begin) * stride + (rows.begin - ahead_rows_.begin) * lanes_],
      rows.size() * lanes_, out);
}

std::array<std::ptrdiff_t, 2> FrontCells::places(std::int64_t front, std::int64_t row) const {
  return {static_cast<std::ptrdiff_t>(row * lanes_),
          static_cast<std::ptrdiff_t>(place_of_col(front - fronts_.skew * row) * lanes_)};
}

FramePairs FrontCells::pairs_at(std::array<std::ptrdiff_t, 2> at, std::int64_t count) const {
  return {sample_->metric(),
          sample_->features(),
          count,
          {&sides_[0].frames[at[0]], &sides_[1].frames[at[1]]},
          {sides_[0].stride, sides_[1].stride}};
}

void FrontCells::read_stored(std::int64_t front, Interval rows, double scale, double* out) const {
  const Cell first = fronts_.cell(front, rows.begin);
  const Offset step = offset_between(first, fronts_.cell(front, rows.begin + 1));
  for (std::int64_t lane = 0; lane < lanes_; ++lane) {
    const GridView& grid = items_[lane].grid;
    const std::byte* const start = address_of(grid, first.row, first.col);
    const std::ptrdiff_t stride = StoredCell::offset(grid, step);
    visit_type(grid.type, [&]<class Stored>(Stored) {
      for (std::int64_t k = 0; k < rows.size(); ++k)
        out[k * lanes_ + lane] = static_cast<double>(read<Stored>(start + k * stride)) * scale;
    });
  }
}

void FrontCells::stage(std::int64_t front, Interval rows, double scale, double* out) {
  constexpr double wall = -std::numeric_limits<double>::infinity();
  const std::int64_t count = rows.size() * lanes_;
  if (!sample_) {
    read_stored(front, rows, scale, out);
  } else if (ahead_.data()) {
    read_ahead(front, rows, scale, out);
  } else {
    loops_.distances(pairs_at(places(front, rows.begin), count), scale, out);
  }
  if (problem_.moves.has(Feature::zero_walls)) std::replace(out, out + count, 0.0, wall);
  // Past the end are the distances of other frames, which may be anything.
  std::fill_n(out + count, soft_padding, wall);
  for (std::int64_t row = rows.begin; has_masks_ && row < rows.end; ++row) {
    const Cell cell = fronts_.cell(front, row);
    const bool is_hole = fronts_.has_holes && !problem_.kept.contains(cell);
    for (const SoftItem& item : items_) {
      if (is_hole || is_masked(item.grid.walls, cell.row, cell.col)) *out = wall;
      ++out;
    }
  }
}

void FrontCells::add_derivatives(std::int64_t front, Interval entries, const double* derivatives) {
  const std::int64_t first_row = fronts_.rows(front).begin;
  if (has_gradients_) {
    std::array<std::ptrdiff_t, 2> at = places(front, first_row);
    for (std::ptrdiff_t& place : at) place += static_cast<std::ptrdiff_t>(entries.begin);
    const auto place_in = [&](Entries Side::* part, int side) {
      double* const first = (sides_[side].*part).data();
      return first ? first + at[side] : nullptr;
    };
    loops_.differentiate(pairs_at(at, entries.size()), derivatives,
                         {place_in(&Side::gradients, 0), place_in(&Side::gradients, 1)},
                         place_in(&Side::sums, sequence_on(0)));
  }
  if (!items_[0].marginals) return;
  std::int64_t lane = entries.begin % lanes_;
  std::int64_t row = first_row + entries.begin / lanes_;
  for (const double derivative : std::span(derivatives, entries.size())) {
    const Cell cell = fronts_.cell(front, row);
    if (derivative != 0)
      items_[lane].marginals[cell.row * items_[lane].stride + cell.col] += derivative;
    if (++lane < lanes_) continue;
    lane = 0;
    ++row;
  }
}

void FrontCells::finish() const {
  if (!has_gradients_) return;
  const std::int64_t features = sample_->features();
  for (int side = 0; side < 2; ++side) {
    const int which = sequence_on(side);
    const Side& own = sides_[side];
    for (std::int64_t lane = 0; lane < lanes_ && items_[0].gradients[which]; ++lane) {
      const SoftItem& item = items_[lane];
      const Sequence& sequence = sequence_of(item, which);
      for_each_frame(side, [&](std::int64_t frame, std::int64_t place) {
        const double* const from = &own.gradients[place * lanes_ + lane];
        const std::span out(item.gradients[which] + frame * features, features);
        for (std::int64_t f = 0; f < features; ++f) out[f] = from[f * own.stride];
        if (sequence.metric() == Metric::cosine) undo_normalising(sequence, frame, out);
        if (which == 0 && item.row_sums) item.row_sums[frame] = own.sums[place * lanes_ + lane];
      });
    }
  }
}

}  // namespace gridwalk::detail
