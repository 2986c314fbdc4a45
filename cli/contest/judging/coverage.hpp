// What the inputs of a run were like, so that a pass says what was not tried.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../../command.hpp"
#include "front/generate/puzzle.hpp"

namespace gridwalk::cli {

class Coverage {
 public:
  explicit Coverage(const Game& game) : game_(game) {}

  void add(std::string_view input);
  /// Sentences, each after a space. Nothing for the two contests, whose inputs are fixed.
  [[nodiscard]] std::string words() const;

 private:
  struct Extremes {
    std::optional<std::pair<Score, Score>> both;

    void add(const Score& number);
    [[nodiscard]] std::string words() const;
  };

  void add(const Grid& grid);

  const Game& game_;
  Extremes rows_;
  Extremes cols_;
  Extremes values_;
  std::int64_t cells_ = 0;
  std::int64_t walls_ = 0;
  std::int64_t blocked_ = 0;  // the inputs with no open start, or no open end
  bool modulus_mattered_ = false;
};

}  // namespace gridwalk::cli
