#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace gridwalk {

/// Counted from 0 at the top-left. Cells compare in row-major order.
struct Cell {
  std::int32_t row = 0;
  std::int32_t col = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

enum class Goal : std::uint8_t { max, min };

/// The type in which floating input is summed. Integers are summed exactly.
enum class Precision : std::uint8_t {
  float64,
  float32,
  input,  ///< float32 for input of that type or a narrower one, and else float64.
};

struct Step {
  std::int32_t drow = 0;
  std::int32_t dcol = 0;
  double times = 1;  ///< How often the cell entered counts: the K of `STEP*K`.

  friend bool operator==(const Step&, const Step&) = default;
};

/// Between two steps of a list, it makes them parts of one: the + of `A+B`.
inline constexpr Step chain_link{0, 0, 0};

/// Where a route may start or end.
struct Place {
  enum Kind : std::uint8_t {
    top_left,
    top_right,
    bottom_left,
    bottom_right,
    top,
    bottom,
    left,
    right,
    any,
    by_goal,  ///< `any` under max and `bottom_right` under min: where a marble game ends.
    listed,   ///< One of `cells`.
    edges,    ///< All four, or under `wrap` the top and the bottom.
  };

  Place(Kind named = top_left) : kind(named) {}
  Place(Cell cell) : kind(listed), cells{cell} {}
  explicit Place(std::vector<Cell> choices) : kind(listed), cells(std::move(choices)) {}

  Kind kind;
  std::vector<Cell> cells;

  friend bool operator==(const Place&, const Place&) = default;
};

/// The columns that each row keeps.
struct Window {
  /// Keeps the diagonals from the top-left corner's to the bottom-right corner's, and this many
  /// more on each side.
  Window(std::int64_t width) : radius(width) {}
  /// Each row's first and last column. Neither may decrease, and both may lie off the grid.
  Window(std::vector<std::int64_t> first_cols, std::vector<std::int64_t> last_cols)
      : first(std::move(first_cols)), last(std::move(last_cols)) {}

  std::optional<std::int64_t> radius;
  std::vector<std::int64_t> first;
  std::vector<std::int64_t> last;

  friend bool operator==(const Window&, const Window&) = default;
};

/// When a diagonal step is allowed, by the two cells beside it.
enum class Diagonals : std::uint8_t { always, one_open, both_open };

struct CellSize {
  double height = 1;
  double width = 1;

  friend bool operator==(const CellSize&, const CellSize&) = default;
};

struct GridView;

namespace detail {
struct HeightTable;
}  // namespace detail

/// A copy of the ground's heights, in the unit of the cell size. Copies of it share that.
class Heights {
 public:
  /// A height that is masked, NaN or infinite is missing, and makes a wall of its cell.
  Heights(const GridView& heights);

  friend bool operator==(const Heights&, const Heights&) = default;

 private:
  friend struct detail::HeightTable;
  std::shared_ptr<const detail::HeightTable> table_;
};

/// The time for a unit of distance, by the slope: the rise over the run.
struct Pace {
  enum Kind : std::uint8_t { tobler, langmuir, table };

  Pace(Kind named = tobler) : kind(named) {}
  /// Joined by straight lines. The slopes rise, and a step beyond their ends is not allowed.
  Pace(std::vector<double> at_slopes, std::vector<double> values)
      : kind(table), slopes(std::move(at_slopes)), paces(std::move(values)) {}

  Kind kind;
  std::vector<double> slopes;
  std::vector<double> paces;

  friend bool operator==(const Pace&, const Pace&) = default;
};

/// The defaults are the `lattice` preset.
struct Rules {
  Goal goal = Goal::max;
  std::vector<Step> steps = {{0, 1}, {1, 0}};  ///< On a tie, the step listed first wins.
  Place start = Place::top_left;
  Place end = Place::bottom_right;
  /// Keeps only the line from top-left to bottom-right, and this many cells on each side of it,
  /// counted along the grid's shorter side.
  std::optional<std::int64_t> band = std::nullopt;
  /// A step costs the cells under its line, each by the length within it. The start costs nothing.
  bool geometric = false;
  Precision precision = Precision::float64;
  std::optional<Window> window = std::nullopt;  ///< Not together with `band`.
  /// Makes a total worse by this much for each step, in order. A single number applies to the steps
  /// that keep their row or their column.
  std::vector<double> penalty = {};
  Diagonals diagonals = Diagonals::always;
  CellSize cell_size = {};    ///< For the length of a geometric step.
  bool count_start = true;    ///< Whether the score includes the start's own value.
  bool zero_is_wall = false;  ///< A cell that holds 0 is a wall, as on a game's map.
  bool triangular = false;    ///< Row i of an input may have just i + 1 cells.
  bool bottleneck = false;    ///< A route scores its worst cell, and not their sum.
  /// With these, a geometric step's cost is multiplied by the pace at its slope. Set `cell_size`
  /// too.
  std::optional<Heights> heights = std::nullopt;
  Pace pace = {};
  double turn_penalty = 0;  ///< For each right angle between one step and the next, in proportion.
  std::optional<Step> facing =
      std::nullopt;  ///< The step before the first; without it, that turn is free.
  /// In place of `cell_size`, the size of the cells of each row, as on a raster in degrees.
  std::vector<CellSize> row_sizes = {};
  bool wrap = false;  ///< Joins the left edge to the right one.
  /// Under the metric `twe`, the cost of each frame by which two matched frames lie apart. The
  /// default is 0.001.
  std::optional<double> stiffness = std::nullopt;
  /// Above 0, the score is a smooth one over all routes, and no route is given. Under min it is
  /// -gamma log sum exp(-score / gamma), and under max the mirror image. It needs one-way moves.
  double gamma = 0;

  static Rules cow_solitaire();
  static Rules marbles();
  static Rules lattice();
  static Rules triangle();
  static Rules dtw();
  static Rules monotonic();
  static Rules seam();
  static Rules terrain();
  static Rules octile();
  /// By the command line's name, such as "cow-solitaire".
  static Rules preset(std::string_view name);

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// Reads the command line's words: "down-right*2+right,1:0", "four", "symmetricP1".
std::vector<Step> parse_steps(std::string_view words);

/// Reads the command line's words: "top-left", "bottom", "edges", "3,4", "0,0;2,0".
Place parse_place(std::string_view word);

}  // namespace gridwalk
