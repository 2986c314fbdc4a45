// The pass over the whole plane. Threads take tiers in turn, each a span behind the one above.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <limits>
#include <optional>
#include <thread>
#include <vector>

#include "base/threads.hpp"
#include "solvers/sweep/block_runner.hpp"
#include "solvers/sweep/borders.hpp"
#include "solvers/sweep/outcome.hpp"

namespace gridwalk::detail {

template <class T>
class Forward {
 public:
  Forward(const Setup<T>& setup, Borders<T>& borders, const Table& table)
      : setup_(setup),
        partition_(setup.partition),
        borders_(borders),
        table_(table),
        table_cells_(table_region(table, setup.problem, setup.plane.kept.mirror())),
        done_(partition_.threads > 1 ? setup.tiers() : 0) {}

  /// Returns false if the lanes are too narrow.
  bool run(Progress& progress, std::optional<End<T>>& best) {
    // Scratch space comes first, so that a lack of memory costs threads and not the result.
    std::deque<Worker> workers;
    for (int k = 0; k < partition_.threads; ++k) workers.emplace_back(setup_);
    std::atomic<std::size_t> next_worker = 0;
    parallel_for(partition_.threads, setup_.tiers(), progress,
                 [&](Tasks& tiers, Progress& own) { work(workers[next_worker++], tiers, own); });
    for (const Worker& worker : workers) {
      if (worker.best && worker.best->beats(best)) best = worker.best;
    }
    return !abandoned_;
  }

 private:
  static constexpr std::int64_t finished = std::numeric_limits<std::int64_t>::max();

  struct Worker {
    explicit Worker(const Setup<T>& setup)
        : runner(setup),
          buffer(setup.partition.buffer.size),
          carries(setup.partition.checkpoint.rows / setup.partition.strip_rows *
                  setup.partition.carry_size),
          border_size(setup.plane.depth *
                      std::min(setup.partition.span_cols,
                               computed_cols(setup.plane, {0, setup.plane.rows}).end)),
          borders(setup.partition.checkpoint.rows > setup.partition.strip_rows ? 2 * border_size
                                                                               : 0) {}

    BlockRunner<T> runner;
    Buffer<T> buffer;
    Buffer<T> carries;
    std::int64_t border_size;
    Buffer<T> borders;  // between the strips of a span, used in turn
    std::optional<End<T>> best;
  };

  void work(Worker& worker, Tasks& tiers, Progress& progress) {
    while (const auto claimed = tiers.next()) {
      const std::int64_t tier = *claimed;
      try {
        if (!run_tier(worker, tier, progress)) abandoned_ = true;
      } catch (...) {
        abandoned_ = true;
        publish(tier, finished);
        throw;
      }
      publish(tier, finished);
      if (abandoned_) return;
    }
  }

  void publish(std::int64_t tier, std::int64_t col) {
    if (done_.empty()) return;
    done_[tier] = col;
    done_[tier].notify_one();
  }

  // Waits until the tier above has passed `col`. Returns false if the pass has been given up.
  bool follow(std::int64_t tier, std::int64_t col) {
    if (!done_.empty() && tier > 0) {
      const auto& above = done_[tier - 1];
      // The wait is mostly shorter than it takes to wake a core that has gone to sleep.
      // A longer one is slept through, as spinning would use up a quota that others share.
      using Clock = std::chrono::steady_clock;
      if (above < col) {
        const auto until = Clock::now() + std::chrono::microseconds(50);
        while (above < col && Clock::now() < until) std::this_thread::yield();
      }
      for (std::int64_t seen = above; seen < col; seen = above) above.wait(seen);
    }
    return !abandoned_;
  }

  bool run_tier(Worker& worker, std::int64_t tier, Progress& progress) {
    const Interval rows = setup_.tier_rows(tier);
    const Interval cols = computed_cols(setup_.plane, rows);
    const std::int64_t strips = divide_up(rows.size(), partition_.strip_rows);
    std::fill_n(worker.carries.data(), strips * partition_.carry_size, setup_.lanes.none);
    const std::int64_t width = partition_.span_cols;
    for (std::int64_t j = cols.begin / width * width; j < cols.end; j += width) {
      const Interval span{j, j + width};
      if (!follow(tier, span.end)) return false;
      Border<T> above = borders_.top(tier);
      for (std::int64_t strip = 0; strip < strips; ++strip) {
        const std::int64_t i = rows.begin + strip * partition_.strip_rows;
        const Border<T> below =
            strip == strips - 1 ? borders_.top(tier + 1)
                                : Border<T>{worker.borders.data() + strip % 2 * worker.border_size,
                                            setup_.strip_cols(i).within(span)};
        T* carry = worker.carries.data() + strip * partition_.carry_size;
        if (!run_strip(worker, i, span, above, below, carry, progress)) return false;
        above = below;
      }
      publish(tier, span.end);
    }
    return follow(tier, finished);
  }

  bool run_strip(Worker& worker, std::int64_t i, Interval span, const Border<T>& above,
                 const Border<T>& below, T* carry, Progress& progress) {
    const Interval strip = setup_.strip_cols(i);
    const Interval cols = strip.within(span);
    if (cols.empty()) return true;
    // Blocks overhang the kept cells where the plane is sheared or banded, and only those count.
    const int rows = worker.runner.rows_at(i);
    const std::int64_t kept = rows * setup_.plane.kept.cols_of(i + rows / 2).size();
    const double kept_per_col = static_cast<double>(kept) / static_cast<double>(strip.size());
    const std::int64_t next_i = i + partition_.strip_rows;
    const BlockPosition next_strip =
        next_i < setup_.plane.rows ? setup_.block_at(next_i, setup_.strip_cols(next_i).within(span))
                                   : BlockPosition{};
    for (BlockPosition block = setup_.block_at(i, cols); !block.cols.empty();) {
      const BlockPosition next = setup_.block_at(i, {block.cols.end, cols.end});
      if (setup_.route && block.cols.begin > strip.begin &&
          block.cols.begin % partition_.panel.cols == 0) {
        std::copy_n(carry, partition_.carry_size, borders_.carry(i, block.cols.begin));
      }
      const bool ends = worker.runner.touches(setup_.plane.ends, block);
      const bool tabled = worker.runner.touches(table_cells_, block);
      if (!worker.runner.run(block, above, below, carry, worker.buffer.data(), ends || tabled,
                             next.cols.empty() ? next_strip : next)) {
        return false;
      }
      if (tabled) copy_totals(worker, block);
      if (ends) compare_ends(worker, block);
      progress.advance(
          1 + static_cast<std::int64_t>(kept_per_col * static_cast<double>(block.cols.size())));
      block = next;
    }
    return true;
  }

  // Where every cell is an end, few blocks improve on the best so far, and vectors can tell which.
  [[nodiscard]] T least_useful_total(const Worker& worker, BlockPosition block) const {
    const Plane& plane = setup_.plane;
    if (!setup_.kernels || !plane.ends.covers(plane.rows, plane.cols)) {
      return setup_.lanes.floor;
    }
    const T* totals = worker.buffer.data() + partition_.buffer.totals;
    const auto cols = static_cast<int>(block.cols.size());
    return std::max(
        setup_.lanes.floor,
        setup_.plan.has_fronts()
            ? setup_.kernels->peak(totals, partition_.buffer.col_step, cols, partition_.strip_rows)
            : setup_.kernels->peak(totals, partition_.buffer.stride, worker.runner.rows_at(block.i),
                                   cols));
  }

  void compare_ends(Worker& worker, BlockPosition block) const {
    const T least = least_useful_total(worker, block);
    if (least > setup_.lanes.floor && worker.best && least < worker.best->total) return;
    worker.runner.for_each(setup_.plane.ends, block, [&](Coordinate at, std::ptrdiff_t place) {
      const T total = worker.buffer[place];
      if (total >= least && (!worker.best || total >= worker.best->total)) {
        const End<T> end{total, setup_.plane.cell(at)};
        if (end.beats(worker.best)) worker.best = end;
      }
    });
  }

  void copy_totals(const Worker& worker, BlockPosition block) const {
    worker.runner.for_each(table_cells_, block, [&](Coordinate at, std::ptrdiff_t place) {
      const T total = worker.buffer[place];
      if (setup_.lanes.reached(total))
        enter_total(table_, setup_.problem, setup_.plane.cell(at), total);
    });
  }

  const Setup<T>& setup_;
  const Partition& partition_;
  Borders<T>& borders_;
  Table table_;
  Region table_cells_;
  std::vector<std::atomic<std::int64_t>> done_;  // for each tier, the columns that it has passed

  std::atomic<bool> abandoned_ = false;
};

}  // namespace gridwalk::detail
