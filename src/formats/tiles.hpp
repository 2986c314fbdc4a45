// What the characters of a board stand for.
#pragma once

#include <gridwalk/grid.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/number.hpp"

namespace gridwalk::detail {

struct TileKind {
  Tile tile;
  Number value = {.kind = Number::integer};  ///< Or a wall.
  bool start = false;
  bool end = false;
};

class TileSet {
 public:
  /// The usual tiles, with `definitions` (each CHAR=WORD,...) on top.
  explicit TileSet(const std::vector<std::string>& definitions);

  /// Null if the character is no tile. Where the space is one, a no-break space is the same tile.
  [[nodiscard]] const TileKind* find(std::string_view character) const;

  [[nodiscard]] const std::map<std::string, TileKind, std::less<>>& kinds() const { return kinds_; }

 private:
  std::map<std::string, TileKind, std::less<>> kinds_;
};

/// The tiles that need no definition.
inline constexpr std::string_view usual_tiles = "0123456789#.ULul";

}  // namespace gridwalk::detail
