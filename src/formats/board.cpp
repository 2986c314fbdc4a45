#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/bytes.hpp"
#include "formats/readers.hpp"
#include "formats/size_line.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::size_t max_legend = 256;

// Calls `visit` with each character of a row and its tile, which is null for an unknown one.
// Returns the first space that was passed over between two cells, if any.
template <class Visit>
std::string_view for_each_cell(std::string_view row, const TileSet& tiles, Visit visit) {
  std::string_view space;
  std::string_view inner_space;
  for (bool started = false; !row.empty();) {
    const std::string_view character = take_character(row);
    const TileKind* kind = tiles.find(character);
    if (kind == nullptr && space_length(character) > 0) {
      if (started && space.empty() && !is_invisible(character)) space = character;
      continue;
    }
    started = true;
    inner_space = space;
    visit(character, kind);
  }
  return inner_space;
}

// How a line would read as a row.
struct RowLook {
  RowLook(std::string_view text, const TileSet& tiles) : line(text) {
    std::int64_t others = 0;
    spaced = !for_each_cell(line, tiles, [&](std::string_view, const TileKind* kind) {
                ++(kind != nullptr ? valid : others);
              }).empty();
    cells = valid + others;
    std::string_view rest = line;
    // Where spaces are not tiles, one after the # tells a comment from a row that starts on a wall.
    const bool hash = take(rest, '#');
    const bool apart = space_length(rest) > 0 && tiles.find(" ") == nullptr;
    comment = hash && others > (apart ? 0 : 1) && (apart || is_text(line));
    worded = others > 0 && is_text(line);
  }

  std::string_view line;
  std::int64_t cells = 0;
  std::int64_t valid = 0;
  bool spaced;
  bool comment;
  bool worded;
};

struct Storage {
  GrowingBuffer values;
  GrowingBuffer walls;
  Board board;
};

// Gathers the rows as indices into a legend that grows as tiles first appear.
class Builder {
 public:
  Builder(Text& text, const TileSet& tiles) : text_(text), tiles_(tiles) {
    index_of_byte_.fill(unseen);
    // No cell is shorter than a byte.
    storage_->board.tiles.reserve(text.content().size());
  }

  /// The first row sets the width, unless `width` has.
  void add_row(std::string_view row, std::string_view hint = "") {
    if (!add_regular_row(row)) add_any_row(row, hint);
  }

  bool add_regular_row(std::string_view row);

  Grid finish(Rules rules, const std::vector<Portal>& portals);

  std::int64_t rows = 0;
  std::int64_t width = 0;
  std::string_view inner_space;
  bool has_options = true;  ///< Whether the caller could follow advice to pass some.

 private:
  static constexpr std::uint16_t unseen = max_legend;

  void add_any_row(std::string_view row, std::string_view hint);
  std::uint8_t index_of(const TileKind* kind, std::string_view character);
  template <class T, class ValueOf>
  const T* spread(GrowingBuffer& buffer, ValueOf value_of) const;
  template <class T, class... Wider>
  GridView integer_view();
  GridView value_view();
  void find_places(Place& place, bool TileKind::* role, std::string_view name) const;

  Text& text_;
  const TileSet& tiles_;
  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
  std::vector<const TileKind*> used_;
  std::array<std::uint16_t, 256> index_of_byte_{};
};

// One byte a cell, and no tile that is new to the legend.
bool Builder::add_regular_row(std::string_view row) {
  if (row.empty() || std::ssize(row) != width) return false;
  std::vector<std::uint8_t>& cells = storage_->board.tiles;
  const std::size_t before = cells.size();
  cells.resize(before + row.size());
  std::uint8_t* next = cells.data() + before;
  unsigned indices = 0;
  for (const char byte : row) {
    const std::uint16_t index = index_of_byte_[static_cast<std::uint8_t>(byte)];
    indices |= index;
    *next++ = static_cast<std::uint8_t>(index);
  }
  if (indices >= unseen) cells.resize(before);
  rows += indices < unseen ? 1 : 0;
  return indices < unseen;
}

void Builder::add_any_row(std::string_view row, std::string_view hint) {
  std::int64_t cells = 0;
  std::string_view where = end_of(row);
  const auto space = for_each_cell(row, tiles_, [&](std::string_view symbol, const TileKind* kind) {
    if (kind == nullptr) {
      text_.fail(symbol, quote(symbol), " is not a tile (0-9 # . U L",
                 has_options ? concat("; ", text_.word("tiles"), " defines others)") : ")", hint);
    }
    if (cells++ == width) where = symbol;
    storage_->board.tiles.push_back(index_of(kind, symbol));
  });
  if (inner_space.empty()) inner_space = space;
  std::int64_t words = 0;
  for (auto rest = space.empty() ? "" : row; !take_token(rest).empty();) ++words;
  if (words > 0 && words < cells && has_options) {
    text_.fail(space, "spaces part some cells of this row and not others; ", text_.word("tiles"),
               " can define the space as a cell, and ", text_.word({"format", "table"}),
               " reads numbers");
  }
  if (cells == 0) text_.fail(row, "this row is empty");
  if (width == 0) width = cells;
  ++rows;
  if (cells == width) return;
  if (!has_options) fail_ragged(text_, where, cells, width);
  if (!inner_space.empty()) {
    fail_ragged(text_, where, cells, width,
                concat(" (spaces are not cells unless ", text_.word("tiles"), " defines them)"));
  }
  const bool number = parse_number(trim(row)).kind >= Number::integer;
  fail_ragged(text_, where, cells, width,
              number
                  ? concat(" (for a column of numbers, pass ", text_.word({"format", "table"}), ")")
                  : "");
}

std::uint8_t Builder::index_of(const TileKind* kind, std::string_view character) {
  const auto byte = static_cast<std::uint8_t>(character[0]);
  if (index_of_byte_[byte] != unseen) return static_cast<std::uint8_t>(index_of_byte_[byte]);
  const auto index = static_cast<std::size_t>(std::ranges::find(used_, kind) - used_.begin());
  if (index == max_legend) {
    text_.fail(character, "too many kinds of tile (the limit is ", max_legend, ")");
  }
  if (index == used_.size()) used_.push_back(kind);
  if (is_ascii(character[0])) index_of_byte_[byte] = static_cast<std::uint16_t>(index);
  return static_cast<std::uint8_t>(index);
}

// Fills `buffer` with a value for each cell, according to its tile.
template <class T, class ValueOf>
const T* Builder::spread(GrowingBuffer& buffer, ValueOf value_of) const {
  std::array<T, max_legend> values{};
  for (std::size_t k = 0; k < used_.size(); ++k)
    values[k] = static_cast<T>(value_of(used_[k]->value));
  const std::vector<std::uint8_t>& cells = storage_->board.tiles;
  T* const first = buffer.room<T>(cells.size());
  std::ranges::transform(cells, first, [&](std::uint8_t index) { return values[index]; });
  return first;
}

template <class T, class... Wider>
GridView Builder::integer_view() {
  if constexpr (sizeof...(Wider) > 0) {
    const auto fits = [](const TileKind* kind) { return std::in_range<T>(kind->value.whole); };
    if (!std::ranges::all_of(used_, fits)) return integer_view<Wider...>();
  }
  return {spread<T>(storage_->values, [](const Number& n) { return n.whole; }), rows, width};
}

GridView Builder::value_view() {
  const auto real = [](const TileKind* kind) { return kind->value.kind == Number::real; };
  if (std::ranges::none_of(used_, real)) {
    return integer_view<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                        std::uint32_t, std::int64_t>();
  }
  for (const TileKind* kind : used_) {
    if (fits_double(kind->value.whole)) continue;
    text_.fail(text_.content(), "the value of the tile ", quote(kind->tile.symbol),
               " would be rounded, as other tiles are fractions");
  }
  return {spread<double>(storage_->values, [](const Number& n) { return n.value; }), rows, width};
}

// Falling back on the preset's place would answer another question than the one asked.
void Builder::find_places(Place& place, bool TileKind::* role, std::string_view name) const {
  const auto& kinds = tiles_.kinds();
  const auto defined = std::ranges::find_if(kinds, [&](auto& entry) { return entry.second.*role; });
  if (defined == kinds.end()) return;
  std::vector<Cell> cells;
  const std::uint8_t* index = storage_->board.tiles.data();
  for (std::int32_t row = 0; row < rows; ++row) {
    for (std::int32_t col = 0; col < width; ++col) {
      if (used_[*index++]->*role) cells.push_back({row, col});
    }
  }
  if (cells.empty()) {
    text_.fail(text_.content(), "the ", name, " tile ", quote(defined->first),
               " is not on the board");
  }
  place = Place(std::move(cells));
}

Grid Builder::finish(Rules rules, const std::vector<Portal>& portals) {
  find_places(rules.start, &TileKind::start, "start");
  find_places(rules.end, &TileKind::end, "end");
  GridView view = value_view();
  const auto wall = [](const Number& value) { return value.kind == Number::wall; };
  if (std::ranges::any_of(used_, wall, &TileKind::value)) {
    view.walls = {.data = spread<std::uint8_t>(storage_->walls, wall),
                  .row_stride = static_cast<std::ptrdiff_t>(width)};
  }
  for (const TileKind* kind : used_) storage_->board.legend.push_back(kind->tile);
  storage_->board.portals = portals;
  view.board = &storage_->board;
  Grid grid;
  grid.format = Format::board;
  grid.rules = std::move(rules);
  grid.views = {view};
  facts_of(grid).storage.push_back(storage_);
  return grid;
}

// The width of the longest run of equally wide lines that are mostly tiles. The first line yields
// to a later one if it could be a size line or a title.
RowLook model_row(std::string_view rest, const TileSet& tiles) {
  RowLook model(rest.substr(0, 0), tiles);
  std::int64_t longest = 0;
  std::int64_t width = 0;
  for (std::int64_t run = 0, lines = 0; run < 8 && lines < 1000 && !rest.empty(); ++lines) {
    const RowLook look(take_line(rest), tiles);
    if (look.comment || 2 * look.valid <= look.cells) continue;
    run = look.cells == std::exchange(width, look.cells) ? run + 1 : 1;
    const auto size = run == 1 ? parse_size(model.line) : std::nullopt;
    if (run > longest ||
        (run == longest &&
         (model.worded || (size && (model.spaced || size->rows <= std::ssize(rest) + 1))))) {
      longest = run;
      model = look;
    }
  }
  return model;
}

std::optional<Size> read_bare_rows(Text& text, const LoadOptions& options, const TileSet& tiles,
                                   Builder& builder) {
  const RowLook model = model_row(text.content(), tiles);
  builder.width = model.cells;
  std::optional<Size> size;
  bool may_skip = options.header != false;  // A size line, or with the option any one line.
  for (std::string_view rest = text.content(); !rest.empty();) {
    text.reached(rest);
    const std::string_view line = take_line(rest);
    if (builder.rows > 0 && builder.add_regular_row(line)) continue;
    const RowLook look(line, tiles);
    const bool full = look.cells == builder.width;
    // Among spaced rows, "# 5 6 note" is a row with a fault.
    const bool numbered =
        model.spaced && look.comment && all_digits(trim_front(trim(line).substr(1)).substr(0, 1));
    if (look.cells == 0 || (look.comment && (!numbered || builder.rows == 0))) continue;
    if (builder.rows > 0) {
      builder.add_row(line);
      continue;
    }
    const bool row_shaped = full && look.valid > 0 && (model.spaced || !look.spaced);
    const auto stated = may_skip ? parse_size(line) : std::nullopt;
    if (stated && (!row_shaped || (options.header && (text.notes.empty() || !full)))) {
      size = stated;
      may_skip = false;
    } else if ((look.worded && !row_shaped) || (may_skip && options.header && text.notes.empty())) {
      if (text.notes.empty()) text.note(trim(line), quote(trim(line)), " as a title");
    } else {
      if (stated) size = Size{stated->line, stated->rows, stated->cols, true};
      builder.add_row(line, may_skip ? concat("; if this line is not a row, pass ",
                                              text.word({"header", "true"}))
                                     : "");
    }
  }
  if (builder.rows == 0) text.fail(end_of(trim(text.content())), "there is no row of tiles");
  return size;
}

}  // namespace

Grid read_board(Text& text, const LoadOptions& options, Rules rules) {
  const TileSet tiles(options.tiles);
  Builder builder(text, tiles);
  const auto opening = find_opening(text.content());
  std::optional<Size> size;
  if (opening && opening->strings) {
    size = read_preamble(text, opening->line, options.header != false);
    for_each_string(text, *opening, [&](std::string_view row) { builder.add_row(row); });
  } else {
    size = read_bare_rows(text, options, tiles, builder);
  }
  check_size(text, size, builder.rows, builder.width, false);
  return builder.finish(std::move(rules), options.portals);
}

Grid board_from_rows(const std::vector<std::string>& rows) {
  std::vector<std::string_view> lines;
  Text text(rows, lines);
  const TileSet tiles({});
  Builder builder(text, tiles);
  builder.has_options = false;
  for (const std::string_view line : lines) {
    builder.add_row(line);
    if (!builder.inner_space.empty()) text.fail(builder.inner_space, "a space is not a tile");
  }
  check_size(text, std::nullopt, builder.rows, builder.width, false);
  const std::string_view corner = trim_front(lines[0]);
  if (corner.starts_with('#')) text.fail(corner, "the robot starts on a wall");
  return builder.finish(Rules::marbles(), {});
}

}  // namespace gridwalk::detail
