// The pass over the whole plane. Threads take tiers in turn, each a span behind the one above.
#pragma once

#include <atomic>
#include <deque>
#include <limits>
#include <optional>
#include <thread>
#include <vector>

#include "sweep/block_runner.hpp"
#include "sweep/borders.hpp"
#include "workers.hpp"

namespace gridwalk::detail {

template <class T>
struct End {
  T total;
  Cell cell;

  [[nodiscard]] bool beats(const std::optional<End>& other) const {
    return !other || total > other->total || (total == other->total && cell < other->cell);
  }
};

template <class T>
class Forward {
 public:
  /// If `table` is given, it gets the total of every cell that a route reaches.
  Forward(const Course<T>& course, Borders<T>& borders, bool route, double* table)
      : course_(course),
        geometry_(course.geometry),
        borders_(borders),
        route_(route),
        table_(table),
        done_(geometry_.threads > 1 ? course.tiers() : 0) {}

  /// Returns false if the lanes are too narrow.
  bool run(Meter& meter) {
    // Scratch space comes first, so that a lack of memory costs threads and not the result.
    std::deque<Worker> workers;
    for (int k = 0; k < geometry_.threads; ++k) workers.emplace_back(course_);
    std::atomic<std::size_t> next_worker = 0;
    run_workers(geometry_.threads, meter, [&](Meter& own) { work(workers[next_worker++], own); });
    for (const Worker& worker : workers) {
      if (worker.best && worker.best->beats(best_)) best_ = worker.best;
    }
    return !abandoned_;
  }

  [[nodiscard]] const std::optional<End<T>>& best() const { return best_; }

 private:
  static constexpr std::int64_t finished = std::numeric_limits<std::int64_t>::max();

  struct Worker {
    explicit Worker(const Course<T>& course)
        : runner(course),
          frame(course.geometry.frame.size),
          carries(course.geometry.tile_rows / course.geometry.strip_rows *
                  course.geometry.carry_size),
          border_size(course.plane.depth *
                      std::min(course.geometry.span_cols,
                               computed_cols(course.plane, {0, course.plane.grid.rows}).end)),
          borders(course.geometry.tile_rows > course.geometry.strip_rows ? 2 * border_size : 0) {}

    BlockRunner<T> runner;
    Buffer<T> frame;
    Buffer<T> carries;
    std::int64_t border_size;
    Buffer<T> borders;  // between the strips of a span, used in turn
    std::optional<End<T>> best;
  };

  void work(Worker& worker, Meter& meter) {
    for (std::int64_t tier = next_tier_++; tier < course_.tiers(); tier = next_tier_++) {
      try {
        if (!run_tier(worker, tier, meter)) abandoned_ = true;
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
      for (int turn = 0; turn < 2000 && above < col; ++turn) std::this_thread::yield();
      for (std::int64_t seen = above; seen < col; seen = above) above.wait(seen);
    }
    return !abandoned_;
  }

  bool run_tier(Worker& worker, std::int64_t tier, Meter& meter) {
    const Interval rows = course_.tier_rows(tier);
    const Interval cols = computed_cols(course_.plane, rows);
    const std::int64_t strips = divide_up(rows.size(), geometry_.strip_rows);
    std::fill_n(worker.carries.data(), strips * geometry_.carry_size, course_.lanes.none);
    const std::int64_t width = geometry_.span_cols;
    for (std::int64_t j = cols.begin / width * width; j < cols.end; j += width) {
      const Interval span{j, j + width};
      if (!follow(tier, span.end)) return false;
      Border<T> above = borders_.top(tier);
      for (std::int64_t strip = 0; strip < strips; ++strip) {
        const std::int64_t i = rows.begin + strip * geometry_.strip_rows;
        const Border<T> below =
            strip == strips - 1 ? borders_.top(tier + 1)
                                : Border<T>{worker.borders.data() + strip % 2 * worker.border_size,
                                            course_.strip_cols(i).within(span)};
        T* carry = worker.carries.data() + strip * geometry_.carry_size;
        if (!run_strip(worker, i, span, above, below, carry, meter)) return false;
        above = below;
      }
      publish(tier, span.end);
    }
    return follow(tier, finished);
  }

  [[nodiscard]] Spot block_at(std::int64_t i, Interval cols) const {
    const std::int64_t width = geometry_.block_cols;
    return {i, {cols.begin, std::min(cols.end, (cols.begin / width + 1) * width)}};
  }

  bool run_strip(Worker& worker, std::int64_t i, Interval span, const Border<T>& above,
                 const Border<T>& below, T* carry, Meter& meter) {
    const Interval strip = course_.strip_cols(i);
    const Interval cols = strip.within(span);
    if (cols.empty()) return true;
    const std::int64_t next_i = i + geometry_.strip_rows;
    const Spot next_strip = next_i < course_.plane.grid.rows
                                ? block_at(next_i, course_.strip_cols(next_i).within(span))
                                : Spot{};
    const FrameLayout& frame = geometry_.frame;
    const int depth = course_.plane.depth;
    for (Spot spot = block_at(i, cols); !spot.cols.empty();) {
      const Spot next = block_at(i, {spot.cols.end, cols.end});
      if (route_ && spot.cols.begin > strip.begin && spot.cols.begin % geometry_.tile_cols == 0) {
        std::copy_n(carry, geometry_.carry_size, borders_.carry(i, spot.cols.begin));
      }
      const bool ends = worker.runner.touches(course_.plane.ends, spot);
      if (!worker.runner.run(spot, above, carry, worker.frame.data(), ends || table_,
                             next.cols.empty() ? next_strip : next)) {
        return false;
      }
      below.write(spot.cols, depth, worker.frame.data() + frame.below - (depth - 1) * frame.stride,
                  frame.stride);
      if (table_) copy_totals(worker, spot);
      if (ends) compare_ends(worker, spot);
      meter.advance(spot.cols.size() * worker.runner.rows_at(i));
      spot = next;
    }
    return true;
  }

  // Where every cell is an end, few blocks improve on the best so far, and vectors can tell which.
  [[nodiscard]] T least_useful_total(const Worker& worker, Spot spot) const {
    const Plane& plane = course_.plane;
    if (!course_.kernels || !plane.ends.covers(plane.grid.rows, plane.grid.cols)) {
      return course_.lanes.floor;
    }
    const T* totals = worker.frame.data() + geometry_.frame.totals;
    const auto cols = static_cast<int>(spot.cols.size());
    return std::max(course_.lanes.floor,
                    plane.pattern == Pattern::wavefront
                        ? course_.kernels->peak(totals, 0, 1, cols * geometry_.strip_rows)
                        : course_.kernels->peak(totals, geometry_.frame.stride,
                                                worker.runner.rows_at(spot.i), cols));
  }

  void compare_ends(Worker& worker, Spot spot) const {
    const T least = least_useful_total(worker, spot);
    if (least > course_.lanes.floor && worker.best && least < worker.best->total) return;
    worker.runner.for_each(course_.plane.ends, spot, [&](Site site, std::ptrdiff_t place) {
      const T total = worker.frame[place];
      if (total >= least && (!worker.best || total >= worker.best->total)) {
        const End<T> end{total, course_.plane.cell(site)};
        if (end.beats(worker.best)) worker.best = end;
      }
    });
  }

  void copy_totals(const Worker& worker, Spot spot) const {
    const Plane& plane = course_.plane;
    worker.runner.for_each(all_cells(plane.grid), spot, [&](Site site, std::ptrdiff_t place) {
      if (!course_.lanes.reached(worker.frame[place])) return;
      const auto total = static_cast<double>(course_.restored(worker.frame[place]));
      if (std::isinf(total)) course_.problem.refuse_overflow();
      const Cell cell = plane.cell(site);
      table_[index_of(course_.problem.grid, cell)] = total;
    });
  }

  const Course<T>& course_;
  const Geometry& geometry_;
  Borders<T>& borders_;
  bool route_;
  double* table_;
  std::vector<std::atomic<std::int64_t>> done_;  // for each tier, the columns that it has passed
  std::atomic<std::int64_t> next_tier_ = 0;
  std::atomic<bool> abandoned_ = false;
  std::optional<End<T>> best_;
};

}  // namespace gridwalk::detail
