// The vector loops of the soft sweep. There are no vector types here.
//
// They compute in the log semiring, whose `plus` adds the weights exp(-score / gamma) of two
// routes. A weight is kept as `mantissa * 2^(exponent / unit)`, so that it never overflows or
// underflows. A cell then needs one exponential, of its own cost, and no logarithm.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridwalk/sequences.hpp>
#include <span>

#include "base/target.hpp"

namespace gridwalk::detail {

/// Each loop may read and write up to the next multiple of this many entries.
inline constexpr int soft_padding = 8;

/// How many fronts `distances_ahead` computes at once.
inline constexpr int fronts_ahead = 8;

/// The exponent of the semiring's zero. It is finite, so that differences are never NaN.
inline constexpr double no_exponent = -0x1p1022;

inline bool is_reached(double exponent) { return exponent > no_exponent / 2; }

struct Weights {
  double* mantissas;
  double* exponents;  ///< Whole multiples of the unit, which is a power of two.

  [[nodiscard]] Weights from(std::ptrdiff_t entry) const {
    return {mantissas + entry, exponents + entry};
  }
};

/// What a move costs, from staged values. A staged value is `unit * log2(weight)`, and a wall is
/// -infinity.
struct SoftCost {
  struct Term {
    const double* values;
    double weight;
  };
  /// The move is forbidden where both of these are walls.
  struct Gate {
    const double* one;
    const double* other;
  };

  std::span<const Term> terms;
  std::span<const Gate> gates;
  double constant;
};

/// One way into the cells of a front.
struct Inflow {
  Weights before;
  Weights cost;
};

struct SoftFront {
  std::span<const Inflow> inflows;
  bool is_plain;  ///< There are two or three inflows, and all have the cost of the first.
  std::int64_t count;
  double unit;
  Weights totals;
  /// Null, or room for each inflow's share of each total, in rows `stride` apart.
  double* shares;
  std::ptrdiff_t stride;
};

/// The two frames of each entry of a front. Each feature has a row.
struct FramePairs {
  Metric metric;
  std::int64_t features;
  std::int64_t count;
  std::array<const double*, 2> frames;
  std::array<std::ptrdiff_t, 2> strides;
};

struct SoftLoops {
  void (*stage_cost)(const SoftCost&, std::int64_t count, double* out);
  void (*weigh)(const double* staged, std::int64_t count, double unit, Weights out);
  void (*relax)(const SoftFront&);
  /// Brings the mantissas back to between 1 and 2. That is needed once in 32 steps.
  void (*normalise)(Weights, std::int64_t count, double unit);
  /// `out += factor * a * b`.
  void (*add_product)(const double* a, const double* b, double factor, std::int64_t count,
                      double* out);
  /// Sets to 0 what is too small to matter, which includes all that flows to unreached cells.
  void (*flush)(double* flows, std::int64_t count);
  void (*distances)(const FramePairs&, double scale, double* out);
  /// The same for `fronts_ahead` fronts, in rows `stride` apart, which reads each frame less often.
  /// In each front, the second frames lie `shift` earlier than in the one before.
  void (*distances_ahead)(const FramePairs&, std::ptrdiff_t shift, double scale, double* out,
                          std::ptrdiff_t stride);
  /// `derivatives` are the score's, by each distance. Adds those by each frame to arrays that are
  /// laid out as the frames, and the given ones to `sums`. Any of the three may be null.
  void (*differentiate)(const FramePairs&, const double* derivatives, std::array<double*, 2> out,
                        double* sums);
};

/// Every target has them, with vectors or without.
const SoftLoops& soft_loops(Target target);

}  // namespace gridwalk::detail
