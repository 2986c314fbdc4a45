#pragma once

#include <string>
#include <vector>

namespace gridwalk {

/// The TopCoder problem's class, under its own names and for a board of any size.
class MarbleCollectionGame {
 public:
  /// The most marbles that the robot can collect. Throws Error on a malformed board, and where
  /// the robot would start on a wall.
  // NOLINTNEXTLINE(readability-identifier-naming)
  [[nodiscard]] int collectMarble(const std::vector<std::string>& board) const;
};

}  // namespace gridwalk
