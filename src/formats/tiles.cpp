#include "formats/tiles.hpp"

#include <algorithm>

#include "formats/text.hpp"
#include "model/limits.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

TileKind usual_tile(char symbol) {
  TileKind kind{.tile = {.symbol = {symbol}}};
  if (is_digit(symbol)) kind.value = parse_number(kind.tile.symbol);
  if (symbol == '#') kind.value.kind = Number::wall;
  if (to_upper(symbol) == 'U') kind.tile.exits = {{-1, 0}};
  if (to_upper(symbol) == 'L') kind.tile.exits = {{0, -1}};
  return kind;
}

void add_exits(Tile& tile, std::string_view word) {
  try {
    for (const Step step : parse_steps(word)) tile.exits.push_back(step);
  } catch (const Error& error) {
    fail(error.what(), "; the other words are a number, wall, start, end and only");
  }
  if (std::ranges::count(tile.exits, chain_link) > 0)
    fail("an exit cannot be a chain: chains are for one-way moves");
  if (std::ssize(tile.exits) > max_steps) fail("too many steps (the limit is ", max_steps, ")");
}

TileKind parse_tile(std::string_view definition) {
  const std::string_view symbol = first_character(definition);
  std::string_view rest = definition.substr(symbol.size());
  if (!take(rest, '=')) fail("write it as CHAR=WORD,... with one character");
  if (symbol == "\n" || symbol == "\r") fail("a line ending cannot be a tile");
  TileKind kind{.tile = {.symbol = std::string(symbol)}};
  int values = 0;
  for (const std::string_view word : split_words(rest, ',')) {
    const Number number = word == "wall" ? Number{.kind = Number::wall} : parse_number(word);
    if (number.kind == Number::too_large) fail(number_fault(word));
    if (number.kind != Number::invalid) {
      if (++values > 1) fail("a tile has one value, or is a wall");
      kind.value = number;
    } else if (word == "start") {
      kind.start = true;
    } else if (word == "end") {
      kind.end = true;
    } else if (word == "only") {
      kind.tile.only = true;
    } else {
      add_exits(kind.tile, word);
    }
  }
  return kind;
}

}  // namespace

TileSet::TileSet(const std::vector<std::string>& definitions) {
  for (const std::string& definition : definitions) {
    try {
      const TileKind kind = parse_tile(definition);
      if (!kinds_.emplace(kind.tile.symbol, kind).second) {
        fail(quote(kind.tile.symbol), " is defined twice; list its words together");
      }
    } catch (const Error& error) {
      fail("the tile ", quote(definition), ": ", error.what());
    }
  }
  for (const char symbol : usual_tiles) kinds_.emplace(std::string{symbol}, usual_tile(symbol));
}

const TileKind* TileSet::find(std::string_view character) const {
  auto found = kinds_.find(character);
  if (found == kinds_.end() && !is_ascii(character[0]) && space_length(character) > 0 &&
      !is_invisible(character)) {
    found = kinds_.find(" ");
  }
  return found == kinds_.end() ? nullptr : &found->second;
}

}  // namespace gridwalk::detail
