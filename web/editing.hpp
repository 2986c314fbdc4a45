// New text for the page's box: a painted grid, or a seeded one.
#pragma once

#include <span>
#include <string>

#include "job.hpp"

namespace gridwalk::web {

/// A grid's text, and the flags under which it means what it should.
struct Edit {
  std::string text;
  Arguments arguments;
};

/// The same grid under the same rules, with `word` in these cells, or walls if it is empty. What
/// its format cannot hold becomes a table. Replaces the file `grid`.
Edit paint(Input input, Arguments arguments, std::span<const Cell> cells, const std::string& word);

struct Seeding {
  std::string game;
  std::string seed;
  std::string rows;
  std::string cols;
  Arguments arguments;  ///< Those that only the game `grid` has.
};

/// What `gridwalk generate` prints. The game `grid` keeps the rules among the arguments. Replaces
/// the file `grid`.
Edit generate(const Seeding& seeding, Arguments arguments);

}  // namespace gridwalk::web
