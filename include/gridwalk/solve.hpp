#pragma once

#include <cstdint>
#include <functional>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace gridwalk {

/// An integer, unless the cells are floating, the rules geometric, or a K or penalty fractional.
using Score = std::variant<std::int64_t, double>;

/// From the start to the end, revisits included.
using Route = std::vector<Cell>;

struct Result {
  Score score;
  Route route = {};  ///< Empty if it was not asked for, and under a `gamma`.

  friend bool operator==(const Result&, const Result&) = default;
};

struct Options {
  bool route = true;
  /// The most threads to use; 0 means every usable core. Results do not depend on it.
  int threads = 0;
  /// Called now and then during long work, on the calling thread, with the share done (0 to 1).
  /// Returning false throws Cancelled; an exception of its own passes through.
  std::function<bool(double)> progress = nullptr;
};

/// The best route, or nothing if no route exists. Throws Error on bad input.
std::optional<Result> solve(const GridView& grid, const Rules& rules, const Options& options = {});

/// Solves each grid, sharing the threads among them. An Error names the first item at fault.
std::vector<std::optional<Result>> solve_batch(std::span<const GridView> grids, const Rules& rules,
                                               const Options& options = {});

/// The best total from a start up to every cell, row by row; the worst infinity where no route
/// arrives. A maximum sum needs one-way moves.
std::vector<double> totals(const GridView& grid, const Rules& rules, const Options& options = {});

/// The score's derivative by every cell, row by row, for one-way moves. Under plain steps and a
/// `gamma`, that is how likely a route is to pass the cell. Without a `gamma` it follows the best
/// route, and without a route it is 0.
std::vector<double> marginals(const GridView& grid, const Rules& rules,
                              const Options& options = {});

/// The number of routes, or of the best ones, for one-way moves. Routes differ if their cells do.
/// Without `mod`, a number past int64 is an Error. So is `best` where sums are floating.
std::int64_t count_routes(const GridView& grid, const Rules& rules, bool best = false,
                          std::optional<std::int64_t> mod = std::nullopt,
                          const Options& options = {});

struct Verdict {
  bool accepted = false;
  std::string reason;  ///< The first illegal step or the shortfall; empty if accepted.
};

/// Accepts any best answer, with or without its route. An empty `answer` claims there is no route.
/// Float64 scores may differ by as much as another order of adding could make them.
Verdict verify(const GridView& grid, const Rules& rules, const std::optional<Result>& answer,
               const Options& options = {});

/// An integer in full, a float in its shortest round-trip form.
std::string to_string(const Score& score);

}  // namespace gridwalk
