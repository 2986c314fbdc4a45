// The sweep for short rows: row by row with no shear, noting in a byte the move into each cell.
//
// Totals and values lie in two flat arrays, each row followed by a margin of `none`, so that every
// move is a fixed distance back. The arrays hold one chunk of rows, after the history: as much of
// the rows before as the moves can reach.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

#include "base/buffer.hpp"
#include "cells/cells.hpp"
#include "model/limits.hpp"
#include "solvers/sweep/outcome.hpp"
#include "solvers/sweep/recurrence.hpp"

namespace gridwalk::detail {

template <class T>
class NarrowSweep final : public Sweep {
 public:
  NarrowSweep(const Problem& problem, const Plan& plan, Lanes<T> lanes, const Job& job,
              Progress& progress)
      : problem_(problem),
        plane_(problem, plan),
        moves_(price_moves<T>(problem, plane_)),
        staging_{.kept = plane_.kept,
                 .lanes = lanes,
                 .negate = problem.goal() == Goal::min,
                 .progress = &progress},
        plan_(plan),
        route_(job.route),
        route_cells_(job.tuning.route_cells) {
    int margin = plane_.paid_reach;
    for (const Shift move : plane_.moves) margin = std::max(margin, std::abs(move.dj));
    const std::int64_t chunk_cells = job.tuning.block_cols > 0 ? job.tuning.block_cols : 1024;
    // A lone row is cut into chunks too, and needs no margin.
    chunk_cols_ = plane_.rows == 1 ? std::min(plane_.cols, chunk_cells) : plane_.cols;
    stride_ = plane_.rows == 1 ? chunk_cols_ : plane_.cols + margin;
    for (std::size_t k = 0; k < moves_.size(); ++k) {
      back_[k] = moves_[k].di * stride_ + moves_[k].dj;
      assert(back_[k] > 0);
      history_ = std::max(history_, back_[k]);
    }
    if (problem.moves.has(Feature::chains) && plane_.rows > 1)
      history_ = plane_.depth * stride_ + margin;
    history_ = round_up(history_, stride_);
    // Chunks are longer than the history, so that moving it costs little.
    chunk_rows_ = std::min(plane_.rows,
                           divide_up(std::max<std::int64_t>(chunk_cells, 2 * history_), stride_));
    size_ = history_ + chunk_rows_ * stride_;
    arrays_ = Buffer<T>(3 * size_);
    std::fill_n(arrays_.data(), 3 * size_, lanes.none);
    choices_ = Buffer<std::uint8_t>(route_ ? plane_.rows * plane_.cols : chunk_rows_ * chunk_cols_);
  }

  [[nodiscard]] const Staging<T>& staging() const { return staging_; }

  /// Returns false if the lanes are too narrow.
  bool run(Progress& progress, const Table& table, std::optional<End<T>>& best) {
    const auto stager = row_stagers(problem_, staging_)();
    const Region wanted = table_region(table, problem_, plane_.kept.mirror());
    for (std::int64_t row = 0; row < plane_.rows; row += chunk_rows_) {
      for (std::int64_t col = 0; col < plane_.cols; col += chunk_cols_) {
        const Chunk chunk{{row, std::min(row + chunk_rows_, plane_.rows)},
                          {col, std::min(col + chunk_cols_, plane_.cols)}};
        if (row > 0 || col > 0) keep_history();
        const BlockPosition block{row, chunk.cols};
        const BlockPosition next = plane_.rows == 1
                                       ? BlockPosition{row, chunk.cols.shifted(chunk_cols_)}
                                       : BlockPosition{chunk.rows.end, chunk.cols};
        const auto staged = stager->stage(block, chunk.rows.size(), next, {values(), stride_});
        if (!staged) return false;
        assert(staged->data == values());
        for_each(plane_.starts, chunk, [&](Coordinate where, std::ptrdiff_t at) {
          starts()[at] = start_mark(problem_, plan_, staging_.lanes, plane_.cell(where));
        });
        compute(chunk);
        for_each(plane_.starts, chunk,
                 [&](Coordinate, std::ptrdiff_t at) { starts()[at] = staging_.lanes.none; });
        collect(chunk, table, wanted, best);
        progress.advance(chunk.rows.size() * chunk.cols.size());
      }
    }
    return true;
  }

  // A thin grid's route is mostly long runs of one move, in which the next choice can be guessed.
  Route route_to(Cell cell, Progress& progress) override {
    assert(route_);
    std::vector<std::pair<std::uint8_t, std::int32_t>> runs;  // a choice, and how often
    const Coordinate last = plane_.coordinate(cell);
    const std::uint8_t* at = choices_.data() + (last.i * plane_.cols + last.j);
    std::int64_t length = 1;
    for (std::uint8_t choice = *at; choice != by_starting; choice = *at) {
      const Shift move = moves_[choice - 1];
      const std::ptrdiff_t back = move.di * plane_.cols + move.dj;
      std::int32_t count = 0;
      for (; *at == choice; at -= back) ++count;
      runs.emplace_back(choice, count);
      std::int64_t cells = 1;
      problem_.moves[move.index].for_each_stop_back(cell, [&](Cell) { ++cells; });
      length += count * cells;
      if (length > route_cells_) refuse_long_route(route_cells_);
      progress.busy(count);
    }
    Route route;
    route.reserve(length);
    prefer_huge_pages(route.data(), length * sizeof(Cell));
    route.resize(length);
    Cell* out = &route.back();
    for (const auto& [choice, count] : runs) {
      const Move& move = problem_.moves[moves_[choice - 1].index];
      const Offset offset = move.offset;
      const bool has_stops = move.pays == Pays::several;
      for (std::int32_t k = 0; k < count; ++k) {
        *out-- = cell;
        if (has_stops) move.for_each_stop_back(cell, [&](Cell stop) { *out-- = stop; });
        cell = cell - offset;
      }
    }
    *out = cell;
    return route;
  }

 private:
  static constexpr std::uint8_t by_starting = 0;  // any other choice is a move's position, plus 1

  struct Chunk {
    Interval rows;
    Interval cols;
  };

  // Each points at the chunk's first cell. A cell that is no start has the mark `none`.
  [[nodiscard]] T* totals() const { return arrays_.data() + history_; }
  [[nodiscard]] T* values() const { return totals() + size_; }
  [[nodiscard]] T* starts() const { return values() + size_; }

  void keep_history() {
    const std::ptrdiff_t shift = size_ - history_;
    for (T* const chunk : {totals(), values()}) {
      std::copy(chunk - history_ + shift, chunk + shift, chunk - history_);
    }
  }

  // Calls `visit(coordinate, place in the arrays)` for the region's cells in the chunk.
  template <class Visit>
  void for_each(const Region& region, const Chunk& chunk, const Visit& visit) const {
    const Interval rows = region.rows.within(chunk.rows);
    for (std::int64_t i = rows.begin; i < rows.end; ++i) {
      region.for_each_in(i, chunk.cols, [&](std::int64_t j) {
        visit(Coordinate{i, j}, (i - chunk.rows.begin) * stride_ + (j - chunk.cols.begin));
      });
    }
  }

  void collect(const Chunk& chunk, const Table& table, const Region& wanted,
               std::optional<End<T>>& best) const {
    const Lanes<T> lanes = staging_.lanes;
    for_each(wanted, chunk, [&](Coordinate where, std::ptrdiff_t at) {
      if (lanes.reached(totals()[at]))
        enter_total(table, problem_, plane_.cell(where), totals()[at]);
    });
    for_each(plane_.ends, chunk, [&](Coordinate where, std::ptrdiff_t at) {
      if (!lanes.reached(totals()[at]) || (best && totals()[at] < best->total)) return;
      const End<T> reached{totals()[at], plane_.cell(where)};
      if (reached.beats(best)) best = reached;
    });
  }

  void compute(const Chunk& chunk) {
    std::uint8_t* const choices =
        choices_.data() + (route_ ? chunk.rows.begin * plane_.cols + chunk.cols.begin : 0);
    if (plan_.careful) {
      problem_.moves.is_weighted() ? compute_carefully<true>(chunk, choices)
                                   : compute_carefully<false>(chunk, choices);
    } else if constexpr (std::is_floating_point_v<T>) {
      Policies::visit_relaxation<T, Goal::max>(
          problem_.moves.semiring.kind, problem_.moves.pricing(),
          [&]<class R>(R) { compute_unrolled<R>(chunk, choices); });
    }
  }

  template <bool Weighted>
  void compute_carefully(const Chunk& chunk, std::uint8_t* choices) {
    const Recurrence<T> recurrence{&problem_, staging_.lanes, moves_};
    const auto back = [&](const PricedMove<T>& move) { return back_[&move - moves_.data()]; };
    for_each(Region{chunk.rows, chunk.cols}, chunk, [&](Coordinate where, std::ptrdiff_t at) {
      Arrival<T> arrival{recurrence.lanes.none, nullptr};
      if (recurrence.lanes.reached(values()[at])) {
        arrival = recurrence.template arrive<Weighted>(
            [&] { return plane_.cell(where); }, recurrence.lanes.reached(starts()[at]),
            values()[at], [&](const auto& move) { return totals()[at - back(move)]; },
            [&](const auto& move, std::size_t i) {
              return values()[at - (move.earlier[i].di * stride_ + move.earlier[i].dj)];
            });
      }
      totals()[at] = arrival.total;
      *choices++ = arrival.move ? arrival.move - moves_.data() + 1 : by_starting;
    });
  }

  template <class R>
  void compute_unrolled(const Chunk& chunk, std::uint8_t* choices) {
    switch (moves_.size()) {
      case 1:
        return compute_fast<R, 1>(chunk, choices);
      case 2:
        return compute_fast<R, 2>(chunk, choices);
      case 3:
        return compute_fast<R, 3>(chunk, choices);
      default:
        return compute_fast<R, max_steps>(chunk, choices);
    }
  }

  // Recurrence::arrive without its tests: in fast lanes, `none` loses every comparison by itself.
  template <class R, int Most>
  void compute_fast(const Chunk& chunk, std::uint8_t* choices) {
    // Locals, because a store to `choices` might alias any member.
    const int count = Most == max_steps ? static_cast<int>(moves_.size()) : Most;
    std::array<std::ptrdiff_t, Most> back{};
    std::array<Price<T>, Most> costs{};
    for (int k = 0; k < count; ++k) {
      back[k] = back_[k];
      costs[k] = {moves_[k].cost.factor, moves_[k].cost.penalty};
    }
    const std::ptrdiff_t size = size_;
    const std::ptrdiff_t cols = chunk.cols.size();
    const std::ptrdiff_t margin = stride_ - cols;
    T* total = totals();
    for (std::int64_t rows = chunk.rows.size(); rows > 0; --rows, total += margin) {
      // The cell just before is kept in a register: waiting for it from memory would set the pace.
      T last = history_ > 0 ? total[-1] : T{0};
      for (T* const row_end = total + cols; total != row_end; ++total) {
        const T value = total[size];
        T best = R::starting(total[2 * size], value);
        int choice = by_starting;
        for (int k = 0; k < count; ++k) {
          const T offer = R::by_move(back[k] == 1 ? last : total[-back[k]], costs[k], value);
          choice = std::max(choice, offer > best ? k + 1 : 0);
          best = R::plus(best, offer);
        }
        *total = last = R::entered(best, value);
        *choices++ = static_cast<std::uint8_t>(choice);
      }
    }
  }

  const Problem& problem_;
  Plane plane_;
  std::vector<PricedMove<T>> moves_;
  Staging<T> staging_;
  Plan plan_;
  bool route_;
  std::int64_t route_cells_;
  std::array<std::ptrdiff_t, max_steps> back_{};  // how far back in the arrays each move begins
  std::int64_t chunk_rows_ = 0;
  std::int64_t chunk_cols_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t history_ = 0;
  std::ptrdiff_t size_ = 0;  // of each array
  Buffer<T> arrays_;
  Buffer<std::uint8_t> choices_;  // row by row: of every cell for a route, else of one chunk
};

}  // namespace gridwalk::detail
