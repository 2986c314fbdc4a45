#include <array>
#include <gridwalk/load.hpp>
#include <utility>

#include "base/bytes.hpp"
#include "cells/stored.hpp"
#include "formats/columns.hpp"
#include "formats/foreign.hpp"
#include "formats/nodata.hpp"
#include "formats/options.hpp"
#include "formats/readers.hpp"

namespace gridwalk {
namespace detail {
namespace {

struct Input {
  Input(std::string_view file, const LoadOptions& asked, Reading how)
      : name(file), options(asked), reading(std::move(how)) {
    if (options.by_column) reading.content = Content::set;
  }

  std::string_view name;
  const LoadOptions& options;
  Reading reading;
};

// Chooses the columns and the series of an array or of nested brackets, which were read whole.
Grid arranged(Grid grid, const Input& input) {
  const LoadOptions& options = input.options;
  const std::string name = escaped(input.name);
  if (grid.batch && is_one_sequence(input.reading.content))
    fail(name, ": this has three dimensions, and a sequence one or two");
  if (grid.batch && (options.labels == true || options.by_column))
    fail(name, ": this has three dimensions, so it has no column of ",
         options.by_column ? "a series" : "labels");
  facts_of(grid).is_bare = std::min(grid.views[0].rows, grid.views[0].cols) == 1;
  if (input.reading.spares_bare && facts_of(grid).is_bare) return grid;
  if (!options.columns.empty()) {
    keep_columns(input.name, options.columns, grid);
  } else if (options.labels == true) {
    GridView& view = grid.views[0];
    if (view.cols == 1) fail(name, ": there is nothing here but labels");
    view.data = address_of(view, 0, 1);
    if (view.walls.data) view.walls.data += view.walls.col_stride;
    --view.cols;
  }
  if (!grid.batch && input.reading.content == Content::set)
    split_into_series(grid, options.by_column);
  return grid;
}

// Gives grids that are not boards the portals that were asked for.
void add_portals(Grid& grid, const std::vector<Portal>& portals) {
  if (portals.empty()) return;
  const Board* const own = grid.views[0].board;
  const auto board = std::make_shared<Board>(own ? *own : Board{});
  board->portals = portals;
  for (GridView& view : grid.views) view.board = board.get();
  facts_of(grid).storage.push_back(board);
}

Format format_of(const Text& text, const Input& input) {
  const LoadOptions& options = input.options;
  if (input.reading.content != Content::grid) return Format::table;
  if (options.format) return *options.format;
  if (!options.tiles.empty()) return Format::board;
  if (is_asc(text.content())) return Format::asc;
  if (is_moving_ai_map(text.content())) return Format::map;
  if (!options.portals.empty()) return Format::board;
  if (options.decimal || options.labels == true || !options.columns.empty()) return Format::table;
  return detect_format(text, options);
}

std::optional<bool> degrees_by_prj(std::filesystem::path path) {
  std::error_code unreadable;
  for (const char* const ending : {".prj", ".PRJ"}) {
    if (!path.empty() && is_regular_file(path.replace_extension(ending), unreadable))
      return is_geographic(read_bytes(path).content);
  }
  return std::nullopt;
}

Grid read_text(Text& text, const Input& input) {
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
  if (format == Format::asc)
    return read_asc(text, options.degrees ? options.degrees : degrees_by_prj(input.reading.path));
  if (format == Format::map) return read_moving_ai_map(text);
  if (format == Format::board)
    return read_board(text, options, options.rules.empty() ? Rules::marbles() : preset_of(options));
  if (format == Format::cards) return read_cards(text, options);
  if (const auto opening = find_opening(text.content()))
    return arranged(read_nested_table(text, options, *opening), input);
  return read_table(text, options, input.reading);
}

// Most files of several grids fail as one. In a narrow table, their size lines would pass for rows.
Grid read_one_grid(Text& text, const Input& input) {
  const auto refuse_cases = [&] {
    if (input.reading.content != Content::grid || input.options.header == false) return;
    const Cases cases = split_cases(text.content());
    if (!cases.rest.empty() || cases.most_rows < 2 || (cases.grids.size() < 2 && !cases.counted))
      return;
    text.fail(cases.grids[0], "this file holds ", counted(std::ssize(cases.grids), "case"),
              ", each under its size; `gridwalk solve --cases` takes them, and ",
              text.word({"header", "false"}), " reads every line as a row");
  };
  Grid grid;
  try {
    grid = read_text(text, input);
  } catch (const Error&) {
    refuse_cases();
    throw;
  }
  std::string_view first = text.content();
  const std::optional<Size> size = parse_size(take_filled_line(first));
  if (size && size->rows != grid.views[0].rows) refuse_cases();
  return grid;
}

Grid finished(Grid grid, const LoadOptions& options) {
  grid.batch = grid.batch || options.by_column;
  if (options.nodata) wall_off(grid, *options.nodata);
  for (GridView& view : grid.views) set_holds_booleans(view, facts_of(grid).boolean);
  facts_of(grid).preset = options.rules;
  facts_of(grid).said_to_be_in_degrees = options.degrees == true;
  if (grid.format == Format::board) return grid;
  grid.rules = default_rules(grid);
  add_portals(grid, options.portals);
  return grid;
}

}  // namespace

Grid read_grid(const Bytes& bytes, const LoadOptions& options, const Reading& reading,
               std::string_view name) {
  const Input input(name, options, reading);
  check_options(options, reading.caller);
  Grid grid;
  if (options.format ? options.format == Format::npy : is_npy(bytes.content)) {
    check_format(options, Format::npy, name, reading.caller);
    grid = arranged(read_npy(bytes, name, input.reading.content != Content::grid), input);
  } else {
    if (is_npy(bytes.content)) fail(escaped(name), ": this is an npy file, not text");
    Text text(bytes.content, name, reading.caller);
    text.progress = reading.progress;
    grid = read_one_grid(text, input);
    grid.warnings = std::move(text.notes);
  }
  if (is_one_sequence(input.reading.content) && grid.views[0].rows == 1 &&
      facts_of(grid).names.empty())
    grid.views[0] = oriented(grid.views[0], {.transposed = true});
  return finished(std::move(grid), options);
}

std::vector<Grid> read_cases(std::string_view content, LoadOptions options, const Reading& reading,
                             std::string_view name) {
  const Input input(name, options, reading);
  check_options(options, reading.caller);
  Text text(content, name, reading.caller);
  const Cases cases = split_cases(text.content());
  if (!cases.rest.empty()) text.fail(cases.rest, cases.fault);
  // A case of one cell does not show whether it is a board or a table.
  text.narrow_to(std::ranges::max(cases.grids, {}, &std::string_view::size));
  options.format = format_of(text, input);
  options.header = true;
  std::vector<Grid> grids;
  for (const std::string_view one : cases.grids) {
    text.narrow_to(one);
    grids.push_back(finished(read_text(text, input), options));
  }
  return grids;
}

std::string_view default_preset(Format format) {
  constexpr std::array presets{"cow-solitaire", "marbles", "lattice",
                               "lattice",       "terrain", "octile"};
  return presets[static_cast<std::size_t>(format)];
}

Rules default_rules(const Grid& file) {
  const std::string_view asked = facts_of(file).preset;
  Rules rules = Rules::preset(asked.empty() ? default_preset(file.format) : asked);
  if (const std::optional<Footprint>& footprint = facts_of(file).footprint) {
    footprint->measure(rules);
    rules.wrap = footprint->wraps_under(rules);
  }
  return rules;
}

const FileFacts& facts_of(const Grid& grid) {
  static const FileFacts none;
  return grid.facts_ ? *grid.facts_ : none;
}

FileFacts& facts_of(Grid& grid) {
  if (!grid.facts_) grid.facts_ = std::make_shared<FileFacts>();
  return *grid.facts_;
}

Grid load(const std::filesystem::path& path, const LoadOptions& options, Reading reading) {
  if (path != "-") reading.path = path;
  return read_grid(read_bytes(path, reading.most_copied), options, reading, input_name(path));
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
  return detail::read_grid({content}, options, {}, name);
}

}  // namespace gridwalk
