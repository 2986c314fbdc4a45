// A cell is live if its total is within the cut-off. Live cells get their true totals, because the
// best way to a live cell passes live cells only.
//
// The traceback sweeps each stretch between two saved borders again. Its cut-off is then the
// route's own total at the end of that stretch, which leaves few cells live.
#include "solvers/sweep/pruned_sweep.hpp"

#include <algorithm>
#include <vector>

#include "solvers/sweep/block_trace.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
class PrunedSweep {
 public:
  PrunedSweep(const Problem& problem, const Plan& plan, const Job& job, Progress& progress)
      : setup_(problem, plan, fast_lanes<T>(problem), job, progress),
        plane_(setup_.plane),
        height_(setup_.partition.strip_rows),
        runner_(setup_),
        tuning_(job.tuning),
        progress_(progress),
        carry_(setup_.partition.carry_size),
        border_size_(plane_.depth * computed_cols(plane_, {0, plane_.rows}).end),
        borders_(2 * border_size_) {
    buffers_.emplace_back(setup_.partition.buffer.size);
  }

  std::optional<Result> run(double cutoff, double most_share, bool with_route) {
    with_route_ = with_route;
    floor_ = static_cast<T>(-cutoff);
    const Coordinate end =
        plane_.coordinate(cell_at(setup_.problem.grid.rows - 1, setup_.problem.grid.cols - 1));
    saved_ = {{0, {0, 1}}};
    const double most = most_share * static_cast<double>(plane_.kept.count());
    double spent = 0;
    const auto goes_on = [&](std::int64_t i, Interval live) {
      progress_.advance(height_ * plane_.kept.cols_of(i).size());
      spent += static_cast<double>((blocks_.back().end - blocks_.front().begin) * height_);
      // The live part narrows towards the end, as totals near the cut-off.
      return spent + 0.6 * static_cast<double>(live.size() * (plane_.rows - i)) <= most;
    };
    if (!sweep_to(end, goes_on) || blocks_.back().end <= end.j) return std::nullopt;
    const auto [corner, buffer] = block_of(end);
    const T total = buffer[setup_.partition.buffer.at(end.i - corner.i, end.j - corner.j)];
    if (total < floor_) return std::nullopt;
    return Result{setup_.problem.score(from_lane(setup_.problem, total)),
                  with_route ? route_to(end) : Route{}};
  }

 private:
  // The live part of the border above row i.
  struct Saved {
    std::int64_t i = 0;
    Interval cols;
    std::vector<T> totals = {};
  };

  // Sweeps from the last saved border to `end`, and leaves the last strip's totals in the buffers.
  // Without a route, only its last block is left.
  bool sweep_to(Coordinate end, const auto& goes_on) {
    const std::int64_t first = saved_.back().i;
    const std::int64_t last = end.i - end.i % height_;
    const std::int64_t apart =
        height_ *
        std::max<std::int64_t>(divide_up((last - first) / height_, tuning_.saved_borders), 1);
    Interval live = saved_.back().cols;
    Border<T> above = first == 0 ? Border<T>{} : Border<T>{saved_.back().totals.data(), live};
    for (std::int64_t i = first;; i += height_) {
      const Interval cols = setup_.strip_cols(i).within(
          {live.begin / block_unit * block_unit, round_up(end.j + 1, block_unit)});
      const Border<T> below{&borders_[i / height_ % 2 * border_size_], cols};
      if (live.empty() || cols.empty() || !run_strip(i, above, below, live.end, i == last))
        return false;
      if (i == last) return true;
      above = below;
      live = live_part(below, {cols.begin, blocks_.back().end});
      if (!goes_on(i, live)) return false;
      if (with_route_ && (i + height_ - first) % apart == 0) {
        saved_.push_back({i + height_, live, std::vector<T>(live.size() * plane_.depth)});
        below.read(live, plane_.depth, setup_.lanes.none, saved_.back().totals.data(), live.size());
      }
    }
  }

  // A strip begins under the first live total of the strip above, as no move goes left. It ends
  // once it has passed the last of those, and carries no live total itself.
  bool run_strip(std::int64_t i, const Border<T>& above, const Border<T>& below,
                 std::int64_t live_end, bool keep) {
    const auto is_live = [&](T total) { return total >= floor_; };
    T* const carry_end = std::fill_n(carry_.data(), setup_.partition.carry_size, setup_.lanes.none);
    const std::int64_t least_end = round_up(live_end, block_unit);
    const std::int64_t widest = setup_.partition.block_cols;
    blocks_.clear();
    for (std::int64_t col = below.cols.begin, probe = block_unit; col < below.cols.end;) {
      const bool is_past = col >= least_end;
      if (is_past && !blocks_.empty() && std::none_of(carry_.data(), carry_end, is_live)) break;
      std::int64_t end =
          is_past ? col + std::exchange(probe, std::min(2 * probe, widest)) : least_end;
      end = std::min({end, col + widest, below.cols.end});
      const std::size_t which = keep && with_route_ ? blocks_.size() : 0;
      if (which == buffers_.size()) buffers_.emplace_back(setup_.partition.buffer.size);
      T* const buffer = buffers_[which].data();
      blocks_.push_back({std::exchange(col, end), end});
      if (!runner_.run({i, blocks_.back()}, is_past ? Border<T>{} : above, below, carry_.data(),
                       buffer, keep, {}))
        return false;
      progress_.busy(blocks_.back().size() * height_);
    }
    return true;
  }

  [[nodiscard]] Interval live_part(const Border<T>& border, Interval part) const {
    const auto is_live = [&](std::int64_t col) {
      for (int r = 0; r < plane_.depth; ++r) {
        if (border.data[r * border.cols.size() + col - border.cols.begin] >= floor_) return true;
      }
      return false;
    };
    while (!part.empty() && !is_live(part.begin)) ++part.begin;
    while (!part.empty() && !is_live(part.end - 1)) --part.end;
    return part;
  }

  // The corner and the buffer of the last strip's block that holds `at`.
  [[nodiscard]] std::pair<Coordinate, const T*> block_of(Coordinate at) const {
    const auto block = std::ranges::upper_bound(blocks_, at.j, {}, &Interval::end);
    if (block == blocks_.end()) refuse_changed_cells();
    return {{at.i - at.i % height_, block->begin},
            buffers_[with_route_ ? block - blocks_.begin() : 0].data()};
  }

  Route route_to(Coordinate end) {
    Route route;
    for (std::optional<Coordinate> at = end; at;) {
      const auto [corner, buffer] = block_of(*at);
      at = trace_block(setup_, runner_, corner, buffer, *at, route, tuning_.route_cells);
      if (!at || at->i >= corner.i) continue;
      floor_ = buffer[setup_.partition.buffer.at(at->i - corner.i, at->j - corner.j)];
      while (saved_.back().i > at->i) saved_.pop_back();
      if (!sweep_to(*at, [](auto...) { return true; })) refuse_changed_cells();
    }
    std::ranges::reverse(route);
    return route;
  }

  Setup<T> setup_;
  const Plane& plane_;
  std::int64_t height_;
  BlockRunner<T> runner_;
  const Tuning& tuning_;
  Progress& progress_;
  bool with_route_ = false;
  T floor_ = 0;  // Totals are negated, so those below it are dead.
  Buffer<T> carry_;
  std::int64_t border_size_;
  Buffer<T> borders_;  // two, used in turn
  std::vector<Saved> saved_;
  std::vector<Interval> blocks_;  // the sheared columns of the last strip's blocks
  std::vector<Buffer<T>> buffers_;
};

}  // namespace

std::optional<Result> pruned_sweep(const Problem& problem, double cutoff, double most_share,
                                   const Job& job, Progress& progress) {
  Job alone = job;
  alone.route = false;
  alone.threads = 1;
  const Plan plan = first_plan(problem, alone);
  if (plan.kernel == Kernel::narrow || plan.careful || plan.orientation.flip_rows ||
      plan.orientation.flip_cols || !pair_cannot_overflow(problem))
    return std::nullopt;
  return problem.sum == Sum::float32
             ? PrunedSweep<float>(problem, plan, alone, progress).run(cutoff, most_share, job.route)
             : PrunedSweep<double>(problem, plan, alone, progress)
                   .run(cutoff, most_share, job.route);
}

}  // namespace gridwalk::detail
