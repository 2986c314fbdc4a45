// Of the many equal routes over open ground, only those that take their diagonal steps first are
// followed. Such a route turns only where a wall beside it ends, so all other cells are passed
// without a record.
#include "solvers/least_cost/jump_search.hpp"

#include <algorithm>
#include <numbers>

namespace gridwalk::detail {
namespace {

int sign_of(std::int64_t number) { return int{number > 0} - int{number < 0}; }

// From one cell to another: some diagonal steps, and then some straight ones.
struct Leg {
  Leg(Cell from, Cell to) : diagonal{sign_of(to.row - from.row), sign_of(to.col - from.col)} {
    const std::int64_t rows = std::abs(to.row - from.row);
    const std::int64_t cols = std::abs(to.col - from.col);
    straight = rows > cols ? Offset{diagonal.drow, 0} : Offset{0, diagonal.dcol};
    diagonals = std::min(rows, cols);
    straights = std::abs(rows - cols);
  }

  [[nodiscard]] double length() const {
    return static_cast<double>(straights) + std::numbers::sqrt2 * static_cast<double>(diagonals);
  }

  Offset diagonal;
  Offset straight;
  std::int64_t diagonals;
  std::int64_t straights;
};

class JumpSearch {
 public:
  JumpSearch(const JumpGrid& grid, std::int64_t cols, Cell end, int stride)
      : grid_(grid), landmarks_(grid.valid_landmarks()), cols_(cols), end_(end), stride_(stride) {}

  // The cells between the legs of a best route, from the start on; none if there is no route.
  std::vector<Cell> run(Cell start, Progress& progress) {
    if (is_clear(start)) return {start, end_};
    table_.resize(std::size_t{256} << (Leg(start, end_).length() > 64 ? 3 : 0));
    nodes_.reserve(table_.size() / 2);
    offer(start, 0, {}, 0);
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater{}, &Waiting::bound);
      const std::int32_t index = heap_.back().node;
      heap_.pop_back();
      if (std::exchange(nodes_[index].is_expanded, true)) continue;
      if (nodes_[index].cell == end_) return corners_to(index);
      expand(index);
      progress.busy(64);
    }
    return {};
  }

 private:
  struct Node {
    Cell cell;
    Offset arrival;  // its last step
    double length;
    std::int32_t parent;
    bool is_expanded;
  };

  struct Waiting {
    double bound;
    std::int32_t node;
  };

  [[nodiscard]] bool is_wall(Cell cell) const { return grid_.rows.is_wall(cell.row, cell.col); }

  [[nodiscard]] bool can_step(Cell from, Offset step) const {
    const Cell to = from + step;
    return !(int{is_wall(to)} | int{is_wall({from.row, to.col})} |
             int{is_wall({to.row, from.col})});
  }

  [[nodiscard]] bool is_clear(Cell cell) const {
    const Leg leg(cell, end_);
    for (std::int64_t k = 0; k < leg.diagonals + leg.straights; ++k) {
      const Offset step = k < leg.diagonals ? leg.diagonal : leg.straight;
      if (!can_step(cell, step)) return false;
      cell = cell + step;
    }
    return true;
  }

  [[nodiscard]] double estimate(Cell cell) const {
    const double direct = Leg(cell, end_).length();
    if (!landmarks_) return direct;
    const Landmarks::Distances& own = landmarks_->by_cell[cell.row * cols_ + cell.col];
    const Landmarks::Distances& other = landmarks_->by_cell[end_.row * cols_ + end_.col];
    std::int16_t most = 0;
    for (int k = 0; k < Landmarks::count; ++k)
      most = std::max(
          most, static_cast<std::int16_t>(std::max(own[k], other[k]) - std::min(own[k], other[k])));
    return std::max(direct, (most - 1.01) * landmarks_->unit);
  }

  // The cell's entry in an open hash table: its node plus 1, or 0.
  std::int32_t& entry_of(Cell cell) {
    std::size_t at =
        static_cast<std::uint64_t>(cell.row * cols_ + cell.col) * 0x9E3779B97F4A7C15 >> 32;
    for (;; ++at) {
      std::int32_t& entry = table_[at & (table_.size() - 1)];
      if (entry == 0 || nodes_[entry - 1].cell == cell) return entry;
    }
  }

  // The landmarks are rounded, so a node may be improved after it was expanded.
  void offer(Cell cell, double length, Offset arrival, std::int32_t parent) {
    constexpr double rounding = 1e-13;
    if (2 * nodes_.size() >= table_.size()) {
      table_.assign(4 * table_.size(), 0);
      for (std::int32_t k = 0; k < std::ssize(nodes_); ++k) entry_of(nodes_[k].cell) = k + 1;
    }
    std::int32_t& entry = entry_of(cell);
    if (entry != 0 && length >= nodes_[entry - 1].length * (1 - rounding)) return;
    if (entry == 0) {
      nodes_.emplace_back();
      entry = static_cast<std::int32_t>(nodes_.size());
    }
    nodes_[entry - 1] = {cell, arrival, length, parent, false};
    heap_.push_back({length + estimate(cell), entry - 1});
    std::ranges::push_heap(heap_, std::greater{}, &Waiting::bound);
  }

  template <bool AlongRow>
  GRIDWALK_INLINE void go_straight(Cell from, int step, double length, std::int32_t parent) {
    const auto split = [](Cell cell) {
      return AlongRow ? std::pair(cell.row, cell.col) : std::pair(cell.col, cell.row);
    };
    const BitLines& lines = AlongRow ? grid_.rows : grid_.cols;
    const auto [line, at] = split(from);
    const auto [end_line, end_at] = split(end_);
    std::int64_t stop = lines.next_stop(line, at, step);
    if (line == end_line && (end_at - at) * step > 0 && (stop - end_at) * step > 0) stop = end_at;
    if (lines.is_wall(line, stop)) return;
    offer(AlongRow ? cell_at(line, stop) : cell_at(stop, line),
          length + static_cast<double>(std::abs(stop - at)),
          AlongRow ? Offset{0, step} : Offset{step, 0}, parent);
  }

  // It goes on later from where it has got to, so that open ground does not draw it far from the
  // end.
  void go_diagonally(Cell cell, Offset step, double length, std::int32_t parent) {
    for (int count = 1; can_step(cell, step); ++count) {
      cell = cell + step;
      const double reached = length + count * std::numbers::sqrt2;
      if (count == stride_ || cell == end_) {
        offer(cell, reached, step, parent);
        return;
      }
      go_straight<true>(cell, step.dcol, reached, parent);
      go_straight<false>(cell, step.drow, reached, parent);
    }
  }

  void expand(std::int32_t index) {
    const Node node = nodes_[index];
    const auto go = [&](Offset step) {
      step.drow == 0   ? go_straight<true>(node.cell, step.dcol, node.length, index)
      : step.dcol == 0 ? go_straight<false>(node.cell, step.drow, node.length, index)
                       : go_diagonally(node.cell, step, node.length, index);
    };
    const auto [down, right] = node.arrival;
    if (node.arrival == Offset{}) {
      for (const Offset step :
           {Offset{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}})
        go(step);
    } else if (!node.arrival.is_straight()) {
      for (const Offset step : {Offset{down, 0}, {0, right}, node.arrival}) go(step);
    } else {
      go(node.arrival);
      for (const Offset side : {Offset{right, down}, {-right, -down}}) {
        if (is_wall(node.cell + side) || !is_wall(node.cell + side - node.arrival)) continue;
        go(side);
        go(side + node.arrival);
      }
    }
  }

  [[nodiscard]] std::vector<Cell> corners_to(std::int32_t index) const {
    std::vector<Cell> corners{nodes_[index].cell};
    while (index != 0) corners.push_back(nodes_[index = nodes_[index].parent].cell);
    std::ranges::reverse(corners);
    return corners;
  }

  const JumpGrid& grid_;
  const Landmarks* landmarks_;
  std::int64_t cols_;
  Cell end_;
  int stride_;
  std::vector<Node> nodes_;
  std::vector<std::int32_t> table_;
  std::vector<Waiting> heap_;
};

}  // namespace

std::optional<Result> jump_search(const SearchSpace& space, Cell start, Cell end, const Job& job,
                                  Progress& progress) {
  const JumpGrid& grid = space.jumps.value();
  const Problem& problem = space.problem;
  if (grid.rows.is_wall(start.row, start.col) || grid.rows.is_wall(end.row, end.col))
    return std::nullopt;
  if (job.tuning.on_jumps) job.tuning.on_jumps(grid.valid_landmarks() != nullptr);
  const std::vector<Cell> corners =
      JumpSearch(grid, problem.grid.cols, end, job.tuning.diagonal_stride).run(start, progress);
  if (corners.empty()) return std::nullopt;

  const auto cost_of = [&](Offset step) {
    const auto k = std::ranges::find(problem.moves, step, &Move::offset) - problem.moves.begin();
    return price_of<double>(problem.moves, static_cast<int>(k))(grid.value, grid.value);
  };
  const double diagonal = cost_of({1, 1});
  const double straight = cost_of({0, 1});
  std::int64_t cells = 1;
  double total = 0;
  for (std::size_t k = 1; k < corners.size(); ++k) {
    const Leg leg(corners[k - 1], corners[k]);
    for (std::int64_t left = leg.diagonals; left > 0; --left) total += diagonal;
    for (std::int64_t left = leg.straights; left > 0; --left) total += straight;
    cells += leg.diagonals + leg.straights;
  }
  if (!job.route) return Result{total};
  if (cells > job.tuning.route_cells) refuse_long_route(job.tuning.route_cells);
  Route route(cells, start);
  Cell* out = route.data();
  for (std::size_t k = 1; k < corners.size(); ++k) {
    const Leg leg(corners[k - 1], corners[k]);
    for (std::int64_t left = leg.diagonals; left > 0; --left) *++out = start = start + leg.diagonal;
    for (std::int64_t left = leg.straights; left > 0; --left) *++out = start = start + leg.straight;
  }
  return Result{total, std::move(route)};
}

}  // namespace gridwalk::detail
