#include "solvers/warp/warper.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "cells/edit_costs.hpp"
#include "cells/sequence.hpp"
#include "model/kept_cells.hpp"
#include "model/region.hpp"
#include "solvers/warp/slack.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
constexpr T none = std::numeric_limits<T>::infinity();

// Spare lanes repeat the first pair, so that they keep no column alive.
template <class T>
const WarpPair<T>& in_lane(std::span<const WarpPair<T>> pairs, std::size_t lane) {
  return pairs[lane < pairs.size() ? lane : 0];
}

}  // namespace

template <class T>
Warper<T>::Warper(Target target, const WarpTask& task, Progress& progress)
    : loops_(*warp_loops<T>(target)),
      envelopes_(*envelope_loops(target)),
      task_(task),
      progress_(progress),
      lanes_(loops_.lanes),
      kernel_(loops_.choose(task.metric, task.features, task.steps)),
      shapes_(lanes_),
      cutoffs_(lanes_) {}

template <class T>
void Warper<T>::reserve(Lengths shape) {
  if (shape.rows <= room_.rows && shape.cols <= room_.cols) return;
  room_ = {round_up(std::max(room_.rows, shape.rows), track_unit),
           round_up(std::max(room_.cols, shape.cols), track_unit)};
  const auto renew = [&](Buffer<T>& buffer, std::int64_t vectors) {
    buffer = Buffer<T>(vectors * lanes_);
    std::fill_n(buffer.data(), vectors * lanes_, 0);
    progress_.busy(vectors);
  };
  renew(x_, (room_.rows + 1) * task_.features);
  renew(y_, (room_.cols + 1) * task_.features);
  drifts_.clear();
  for (std::int64_t apart = -room_.rows; task_.steps.edits && apart <= room_.cols; ++apart)
    drifts_.push_back(drift_of<T>(*task_.steps.edits, apart));
  for (Buffer<T>* const by_row : {&begins_, &ends_, &row_rest_}) renew(*by_row, room_.rows);
  renew(col_rest_, room_.cols);
  renew(terms_, std::max(room_.rows, room_.cols));
  renew(totals_, (1 + (task_.keeps_tables ? room_.rows : warp_rows)) * (room_.cols + 1));
  std::fill_n(totals_.data(), (room_.cols + 1) * lanes_, none<T>);
}

template <class T>
T* Warper<T>::table_row(std::int64_t row) const {
  return totals_.data() + ((row + 1) * (room_.cols + 1) + 1) * lanes_;
}

template <class T>
void Warper<T>::set_shapes(std::span<const WarpPair<T>> pairs) {
  bool same = true;
  largest_ = {};
  for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
    const Lengths shape{in_lane(pairs, lane).x.size, in_lane(pairs, lane).y.size};
    same &= std::exchange(shapes_[lane], shape) == shape;
    largest_ = {std::max(largest_.rows, shape.rows), std::max(largest_.cols, shape.cols)};
  }
  if (same) return;
  reserve(largest_);
  margin_ = rounding_factor<T>(static_cast<double>(largest_.rows + largest_.cols + task_.features));
  strips_.assign(divide_up(largest_.rows, warp_rows), {{}, {0, largest_.cols}});
  for (const Lengths shape : shapes_) strips_[(shape.rows - 1) / warp_rows].has_ends = true;
  if (!keep_diagonals()) keep_any_cells();
}

// The usual case, in loops that the compiler vectorises. Returns false unless every lane keeps
// whole diagonals.
template <class T>
bool Warper<T>::keep_diagonals() {
  std::array<T, track_unit> begins{};
  std::array<T, track_unit> ends{};
  std::array<T, track_unit> widths{};
  Interval any;
  Interval all{-largest_.rows, largest_.cols};
  std::int64_t least_cols = largest_.cols;
  for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
    const auto [rows, cols] = shapes_[lane];
    const std::optional<Interval> diagonals = KeptCells(task_.rules, rows, cols).diagonals();
    if (!diagonals) return false;
    begins[lane] = static_cast<T>(diagonals->begin);
    ends[lane] = static_cast<T>(diagonals->end);
    widths[lane] = static_cast<T>(cols);
    any = any.joined(*diagonals);
    all = all.within(*diagonals);
    least_cols = std::min(least_cols, cols);
  }
  for (std::int64_t row = 0; StripFacts & strip : strips_) {
    const std::int64_t last = row + warp_rows - 1;
    strip.any_kept = Interval{any.begin + row, any.end + last}.within({0, largest_.cols});
    strip.all_kept = Interval{all.begin + last, all.end + row}.within({0, least_cols});

    for (; row <= last; ++row) {
      T* __restrict const firsts = &begins_[row * lanes_];
      T* __restrict const lasts = &ends_[row * lanes_];
      for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
        firsts[lane] = begins[lane] + static_cast<T>(row);
        lasts[lane] = std::min(ends[lane] + static_cast<T>(row), widths[lane]);
      }
    }
  }
  return true;
}

template <class T>
void Warper<T>::keep_any_cells() {
  for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
    const auto [rows, cols] = shapes_[lane];
    const KeptCells kept(task_.rules, rows, cols);
    for (std::int64_t row = 0; row < std::ssize(strips_) * warp_rows; ++row) {
      const Interval part = kept.cols_of(row);
      begins_[row * lanes_ + lane] = static_cast<T>(part.begin);
      ends_[row * lanes_ + lane] = static_cast<T>(part.end);
      // What a lane computes below its last row is never read, and at worst keeps columns alive.
      if (row >= rows) continue;
      StripFacts& strip = strips_[row / warp_rows];
      strip.any_kept = strip.any_kept.joined(part);
      strip.all_kept = strip.all_kept.within(part);
    }
  }
}

template <class T>
void Warper<T>::load(std::span<const WarpPair<T>> pairs, Track<T> WarpPair<T>::* side,
                     std::int64_t count, T* out) {
  std::array<const T*, track_unit> rows{};
  std::array<std::int64_t, track_unit> sizes{};
  for (std::int64_t f = 0; f < task_.features; ++f) {
    for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
      const Track<T>& track = in_lane(pairs, lane).*side;
      rows[lane] = track.values + f * track.stride;
      sizes[lane] = track.size;
    }
    loops_.interleave(rows.data(), sizes.data(), count, out + f * lanes_, task_.features * lanes_);
  }
}

template <class T>
void Warper<T>::bound_rest(std::span<const WarpPair<T>> pairs, bool of_rows, std::int64_t count,
                           T* out) {
  std::array<const T*, track_unit> rows{};
  std::array<std::int64_t, track_unit> sizes{};
  for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
    const auto& [x, y, cutoff] = in_lane(pairs, lane);
    T* const terms = &terms_[lane * std::max(room_.rows, room_.cols)];
    if constexpr (std::is_same_v<T, float>)
      envelopes_.terms({task_.metric, task_.features}, of_rows ? x : y, of_rows ? y : x, terms);
    rows[lane] = terms;
    sizes[lane] = of_rows ? x.size : y.size;
  }
  loops_.interleave(rows.data(), sizes.data(), count, out, lanes_);
  loops_.sum_later(out, round_up(count, lanes_));
}

template <class T>
std::span<const T> Warper<T>::solve(std::span<const WarpPair<T>> pairs) {
  assert(!pairs.empty() && std::ssize(pairs) <= lanes_);
  set_shapes(pairs);
  const auto [rows, cols] = largest_;
  load(pairs, &WarpPair<T>::x, rows, frame_in(x_, 0));
  load(pairs, &WarpPair<T>::y, cols, frame_in(y_, 0));
  if (pairs[0].x.lower && Semiring{task_.steps.semiring}.accumulates()) {
    bound_rest(pairs, true, round_up(rows, warp_rows), row_rest_.data());
    bound_rest(pairs, false, cols, col_rest_.data());
  }
  for (std::ptrdiff_t lane = 0; lane < lanes_; ++lane) {
    cutoffs_[lane] = static_cast<T>(
        std::min<double>(in_lane(pairs, lane).cutoff * margin_, std::numeric_limits<T>::max()));
  }
  scores_.assign(pairs.size(), none<T>);

  const std::ptrdiff_t stride = (room_.cols + 1) * lanes_;
  WarpStrip<T> strip{};
  strip.features = task_.features;
  strip.prices = task_.steps.template prices<T>(WarpSteps::right);
  strip.y = frame_in(y_, 0);
  if (task_.steps.edits) strip.stiffness = static_cast<T>(task_.steps.edits->stiffness);
  strip.cutoffs = cutoffs_.data();
  strip.col_rest = col_rest_.data();
  Interval computed{-1, -1};
  if (task_.keeps_tables) {  // Nothing is pruned, so the first strip may as well read a row above.
    strip.live = {0, strips_[0].any_kept.end};
    computed.end = strip.live.end;
  }
  std::int64_t work = 0;
  for (std::int64_t row = 0; row < rows && (row == 0 || !strip.live.empty()); row += warp_rows) {
    const StripFacts& facts = strips_[row / warp_rows];
    T* const above = table_row(task_.keeps_tables ? row - 1 : -1);
    strip.x = frame_in(x_, row);
    if (task_.steps.edits) strip.drifts = &drifts_[room_.rows - row];
    strip.begins = &begins_[row * lanes_];
    strip.ends = &ends_[row * lanes_];
    strip.any_kept = facts.any_kept;
    strip.all_kept = facts.all_kept;
    strip.is_first = row == 0;
    strip.row_rest = &row_rest_[(row + warp_rows - 1) * lanes_];
    strip.above = above;
    strip.stride = task_.keeps_tables || facts.has_ends ? stride : 0;
    strip.totals = above + strip.stride;
    const std::int64_t above_end = computed.end;
    strip.live = kernel_(strip, computed);

    if (task_.keeps_tables) {  // The traceback looks at the cells around those that were computed.
      std::fill_n(above + above_end * lanes_, Interval{above_end, computed.end}.size() * lanes_,
                  none<T>);
      for (int r = 0; r < warp_rows; ++r)
        std::fill_n(table_row(row + r) + (computed.begin - 1) * lanes_, lanes_, none<T>);
    } else if (facts.has_ends) {
      const std::ptrdiff_t first = strip.live.begin * lanes_;
      std::copy_n(table_row(warp_rows - 1) + first, strip.live.size() * lanes_, above + first);
    }
    for (std::size_t lane = 0; facts.has_ends && lane < pairs.size(); ++lane) {
      const std::int64_t r = shapes_[lane].rows - 1 - row;
      const std::int64_t col = shapes_[lane].cols - 1;
      if (r < 0 || r >= warp_rows || !computed.contains(col)) continue;
      const T total = strip.totals[r * stride + col * lanes_ + lane];
      if (total <= pairs[lane].cutoff) scores_[lane] = total;
    }
    work += computed.size();
    if (work > 1024 || row + warp_rows >= rows || strip.live.empty())
      progress_.busy(std::exchange(work, 0) * warp_rows * lanes_);
  }
  return scores_;
}

// Each step waits for the loads of the one before, so the lanes take turns.
template <class T>
template <bool Priced>
std::span<const std::span<const Cell>> Warper<T>::walk_back() {
  // Without prices no total is negative, so their bits compare as they do, and sooner.
  using Bits =
      std::conditional_t<Priced, T, std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>>;
  struct Frame {
    const T* first;
    std::ptrdiff_t stride;
    T operator[](std::int64_t feature) const { return first[feature * stride]; }
  };
  const auto frame_of = [&](const Buffer<T>& frames, std::int64_t frame, std::int64_t lane) {
    return Frame{frame_in(frames, frame) + lane, lanes_};
  };
  std::array<Price<T>, 3> prices;
  for (int k = 0; k < 3; ++k) prices[k] = task_.steps.template price<T>(task_.steps.tie_order[k]);
  // A walker holds its cell's place in the table, and above that its column and its row.
  constexpr int place_bits = 24;
  constexpr int col_bits = 20;
  const auto walker_at = [&](std::int64_t row, std::int64_t col) {
    return (row * (room_.cols + 1) + col) * lanes_ + (((row << col_bits) + col) << place_bits);
  };
  assert(room_.rows * (room_.cols + 1) * lanes_ < 1 << place_bits);
  const auto place_of = [](std::int64_t walker) { return walker & ((1 << place_bits) - 1); };
  std::array<std::int64_t, 4> steps{};  // The third comes twice, so that no choice takes a branch.
  for (int k = 0; k < 4; ++k) {
    const Offset offset = WarpSteps::offsets[task_.steps.tie_order[std::min(k, 2)]];
    steps[k] = walker_at(offset.drow, offset.dcol);
  }
  const T* const table = table_row(0);
  const std::array before{table - place_of(steps[0]), table - place_of(steps[1]),
                          table - place_of(steps[2])};

  const std::int64_t longest = largest_.rows + largest_.cols;
  cells_.resize(longest * lanes_);
  routes_.clear();
  std::array<std::int64_t, track_unit> walkers{};
  const std::int64_t count = std::ssize(scores_);
  for (std::int64_t lane = 0; lane < count; ++lane)
    walkers[lane] =
        lane +
        (scores_[lane] == none<T> ? 0 : walker_at(shapes_[lane].rows - 1, shapes_[lane].cols - 1));
  std::array<std::int64_t, track_unit> lengths{};
  Cell* out = cells_.data();
  for (std::int64_t walking = 1; walking > 0; ++out) {
    walking = 0;
    for (std::int64_t lane = 0; lane < count; ++lane) {
      const std::int64_t walker = walkers[lane];
      const Cell cell = out[lane * longest] =
          cell_at(walker >> (place_bits + col_bits), walker >> place_bits & ((1 << col_bits) - 1));
      std::array<T, 3> offers{};
      for (int k = 0; k < 3; ++k) offers[k] = before[k][place_of(walker)];
      if constexpr (Priced) {
        const T value = distance<T>(task_.metric, frame_of(x_, cell.row, lane),
                                    frame_of(y_, cell.col, lane), task_.features);
        for (int k = 0; k < 3; ++k) offers[k] += prices[k](0, value);
      }
      const auto total = [&](int k) { return std::bit_cast<Bits>(offers[k]); };
      const int step =
          int{total(1) < total(0)} + 2 * (int{total(2) < total(0)} & int{total(2) < total(1)});
      walkers[lane] = std::max(walker - steps[step], lane);
      lengths[lane] += walker != lane ? 1 : 0;
      walking |= walker - lane;
    }
  }
  for (std::int64_t lane = 0; lane < count; ++lane)
    routes_.emplace_back(&cells_[lane * longest], scores_[lane] == none<T> ? 0 : lengths[lane] + 1);
  return routes_;
}

template <class T>
std::span<const std::span<const Cell>> Warper<T>::trace() {
  return task_.steps.pricing == Pricing::by_cell ? walk_back<false>() : walk_back<true>();
}

template class Warper<float>;
template class Warper<double>;

}  // namespace gridwalk::detail
