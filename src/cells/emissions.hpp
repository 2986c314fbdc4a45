// A speech model's output, checked, and read in the order of a transcript's tokens.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/interval.hpp"
#include "base/progress.hpp"

namespace gridwalk::detail {

/// Throws on a view that holds no log-probabilities, and on a blank that is not one of its classes.
void check_log_probs(const GridView& log_probs, std::int64_t blank);

/// Throws on a token that is the blank or no class. Messages say "`noun` 3`where`".
void check_tokens(std::span<const std::int64_t> tokens, std::int64_t blank, std::int64_t classes,
                  std::string_view noun, std::string_view where = {});

/// The log-probabilities stay where they are, so they must outlive this.
class Emissions {
 public:
  struct Frame {
    double blank;
    double gap;   ///< What it is worth between runs of words.
    double best;  ///< No state gains more from it.
  };

  /// The arguments have passed the checks above. Throws on NaN or +infinity in a class in use; with
  /// a `gap_cost`, all are.
  Emissions(const GridView& log_probs, std::span<const std::int64_t> tokens, std::int64_t blank,
            std::optional<double> gap_cost, int threads, Progress& progress);

  [[nodiscard]] std::int64_t frames() const { return log_probs_.rows; }
  [[nodiscard]] const Frame& operator[](std::int64_t frame) const { return frames_[frame]; }

  /// Token k has the log-probability `values[places[k]]`; after the last comes one with -infinity.
  struct Values {
    const double* values;
    const std::uint32_t* places;
  };

  /// Those of at least these tokens, until the next call.
  Values read(std::int64_t frame, Interval tokens);

  /// Makes every finite value 0, so that only -infinity can keep a route from the end.
  void flatten();

 private:
  template <class Stored>
  void survey(Interval frames, std::span<const std::int64_t> classes, std::int64_t blank,
              double gap_cost);

  GridView log_probs_;
  std::vector<std::ptrdiff_t> offsets_;  // of each class that a token has, from a frame's first
  std::vector<std::uint32_t> places_;    // of each token among those
  std::vector<double> values_;
  std::vector<Frame> frames_;
  bool flat_ = false;
};

}  // namespace gridwalk::detail
