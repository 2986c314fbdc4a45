#include <gridwalk/load.hpp>
#include <utility>

#include "base/bytes.hpp"
#include "cells/stored.hpp"
#include "formats/asc.hpp"
#include "formats/board.hpp"
#include "formats/brackets.hpp"
#include "formats/cards.hpp"
#include "formats/columns.hpp"
#include "formats/contest.hpp"
#include "formats/detect.hpp"
#include "formats/foreign.hpp"
#include "formats/moving_ai.hpp"
#include "formats/nodata.hpp"
#include "formats/npy.hpp"
#include "formats/options.hpp"
#include "formats/request.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"

namespace gridwalk {
namespace detail {
namespace {

struct Input {
  Bytes bytes;
  std::string name;
  const LoadOptions& options;
  const Reading& reading;

  [[nodiscard]] Content content() const {
    return options.by_column ? Content::set : reading.content;
  }
};

// Chooses the columns and the series of an array or of nested brackets, which were read whole.
Grid arranged(Grid grid, const Input& input) {
  const LoadOptions& options = input.options;
  const std::string name = escaped(input.name);
  if (grid.batch && is_one_sequence(input.content()))
    fail(name, ": this has three dimensions, and a sequence one or two");
  if (grid.batch && (options.labels == true || options.by_column))
    fail(name, ": this has three dimensions, so it has no column of ",
         options.by_column ? "a series" : "labels");
  if (!options.columns.empty()) {
    keep_columns(input.name, options.columns, grid);
  } else if (options.labels == true) {
    GridView& view = grid.views[0];
    if (view.cols == 1) fail(name, ": there is nothing here but labels");
    view.data = address_of(view, 0, 1);
    if (view.walls.data) view.walls.data += view.walls.col_stride;
    --view.cols;
  }
  if (!grid.batch && input.content() == Content::set) split_into_series(grid, options.by_column);
  return grid;
}

// Gives grids that are not boards the portals that were asked for.
void add_portals(Grid& grid, const std::vector<Portal>& portals) {
  if (portals.empty()) return;
  using Both = std::pair<Board, std::shared_ptr<const void>>;
  const Board* const board = grid.views[0].board;
  const auto both = std::make_shared<Both>(board ? *board : Board{}, facts_of(grid).storage);
  both->first.portals = portals;
  for (GridView& view : grid.views) view.board = &both->first;
  facts_of(grid).storage = both;
}

Format format_of(const Text& text, const Input& input) {
  const LoadOptions& options = input.options;
  if (input.content() != Content::grid) return Format::table;
  if (options.format) return *options.format;
  if (!options.tiles.empty()) return Format::board;
  if (is_asc(text.content())) return Format::asc;
  if (is_moving_ai_map(text.content())) return Format::map;
  if (!options.portals.empty()) return Format::board;
  if (options.decimal || options.labels == true || !options.columns.empty()) return Format::table;
  return detect_format(text, options);
}

Grid read_text(Text& text, const Input& input, const std::optional<Rules>& preset) {
  LoadOptions options = input.options;
  if (const std::string foreign = name_foreign_text(text.content());
      !foreign.empty() && options.tiles.empty())
    text.fail(trim_front(text.content()), "this is ", foreign);
  const Format format = format_of(text, input);
  check_format(options, format, input.name, input.reading.caller);
  if (options.strict) {
    (format == Format::cards ? check_contest_cards : check_contest_board)(text);
    options.header = true;
  }
  if (format == Format::asc) return read_asc(text);
  if (format == Format::map) return read_moving_ai_map(text);
  if (format == Format::board) return read_board(text, options, preset.value_or(Rules::marbles()));
  if (format == Format::cards) return read_cards(text, options);
  if (const auto opening = find_opening(text.content()))
    return arranged(read_nested_table(text, options, *opening), input);
  return read_table(text, options, input.content());
}

Grid read_grid(const Input& input) {
  const auto& [bytes, name, options, reading] = input;
  check_options(options, reading.caller);
  std::optional<Rules> preset;
  if (!options.rules.empty()) preset = Rules::preset(options.rules);
  Grid grid;
  if (options.format ? options.format == Format::npy : is_npy(bytes.content)) {
    check_format(options, Format::npy, name, reading.caller);
    grid = arranged(read_npy(bytes, name, input.content() != Content::grid), input);
  } else {
    if (is_npy(bytes.content)) fail(escaped(name), ": this is an npy file, not text");
    Text text(bytes.content, name, reading.caller);
    text.progress = reading.progress;
    grid = read_text(text, input, preset);
    grid.warnings = std::move(text.notes);
  }
  if (is_one_sequence(input.content()) && grid.views[0].rows == 1)
    grid.views[0] = oriented(grid.views[0], {.transposed = true});
  grid.batch = grid.batch || options.by_column;
  if (options.nodata) wall_off(grid, *options.nodata);
  for (GridView& view : grid.views) set_holds_booleans(view, facts_of(grid).boolean);
  facts_of(grid).preset = options.rules;
  if (grid.format != Format::board) {
    grid.rules = default_rules(grid);
    add_portals(grid, options.portals);
  }
  return grid;
}

}  // namespace

const FileFacts& facts_of(const Grid& grid) {
  static const FileFacts none;
  return grid.facts_ ? *grid.facts_ : none;
}

FileFacts& facts_of(Grid& grid) {
  if (!grid.facts_) grid.facts_ = std::make_shared<FileFacts>();
  return *grid.facts_;
}

Grid load(const std::filesystem::path& path, const LoadOptions& options, const Reading& reading) {
  return read_grid({read_bytes(path, reading.most_copied), input_name(path), options, reading});
}

Grid parse(std::string_view content, const LoadOptions& options, const Reading& reading,
           std::string_view name) {
  return read_grid({{content}, std::string(name), options, reading});
}

}  // namespace detail

const GridView& Grid::view() const {
  if (batch || views.size() != 1) {
    detail::fail("expected one grid, but this is a batch of ", views.size());
  }
  if (check_file) check_file();
  return views.front();
}

Grid load(const std::filesystem::path& path, const LoadOptions& options) {
  return detail::load(path, options, {});
}

Grid parse(std::string_view content, const LoadOptions& options, std::string_view name) {
  return detail::parse(content, options, {}, name);
}

}  // namespace gridwalk
