#include <gridwalk/load.hpp>
#include <utility>

#include "base/bytes.hpp"
#include "formats/asc.hpp"
#include "formats/board.hpp"
#include "formats/brackets.hpp"
#include "formats/cards.hpp"
#include "formats/contest.hpp"
#include "formats/detect.hpp"
#include "formats/input.hpp"
#include "formats/moving_ai.hpp"
#include "formats/nodata.hpp"
#include "formats/npy.hpp"
#include "formats/options.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"

namespace gridwalk {
namespace detail {
namespace {

bool expects_numbers(const LoadOptions& options, std::string_view name) {
  if (options.strict) return false;
  return options.nodata || ends_in_any_case(name, ".csv") || ends_in_any_case(name, ".tsv") ||
         !(options.rules.empty() || options.rules == "marbles" || options.rules == "cow-solitaire");
}

// Gives grids that are not boards the portals that were asked for.
void add_portals(Grid& grid, const std::vector<Portal>& portals) {
  if (portals.empty()) return;
  using Both = std::pair<Board, std::shared_ptr<const void>>;
  const auto both = std::make_shared<Both>(Board{{}, {}, portals}, grid.storage);
  for (GridView& view : grid.views) view.board = &both->first;
  grid.storage = both;
}

Grid read_text(Text& text, Format format, LoadOptions options, const std::optional<Rules>& preset) {
  if (options.strict) {
    (format == Format::cards ? check_contest_cards : check_contest_board)(text);
    options.header = true;
  }
  if (format == Format::asc) return read_asc(text);
  if (format == Format::map) return read_moving_ai_map(text);
  if (format == Format::board) return read_board(text, options, preset.value_or(Rules::marbles()));
  return format == Format::cards ? read_cards(text, options) : read_table(text, options);
}

Format format_of(Text& text, const Input& input) {
  const LoadOptions& options = input.options;
  if (options.format) return *options.format;
  if (!options.tiles.empty()) return Format::board;
  if (is_asc(text.content())) return Format::asc;
  if (is_moving_ai_map(text.content())) return Format::map;
  if (!options.portals.empty()) return Format::board;
  if (options.labels == true) return Format::table;
  return detect_format(text, expects_numbers(options, input.name),
                       options.strict || !options.rules.empty());
}

Grid read_grid(const Input& input) {
  const auto& [bytes, name, options, reading] = input;
  check_options(options, reading.wording);
  std::optional<Rules> preset;
  if (!options.rules.empty()) preset = Rules::preset(options.rules);
  Grid grid;
  if (input.wants_npy()) {
    check_format(options, Format::npy, name, reading.wording);
    grid = read_npy(bytes, name);
    input.drop_labels(grid);
  } else {
    grid = input.read_text([&](Text& text) {
      const Format format = format_of(text, input);
      check_format(input.options, format, input.name, input.reading.wording);
      Grid read = read_text(text, format, input.options, preset);
      if (format == Format::table && find_opening(text.content())) input.drop_labels(read);
      return read;
    });
  }
  if (options.nodata) wall_off(grid, *options.nodata);
  if (options.rules == "octile") {
    if (grid.facts.boolean) wall_off(grid, 0);
    const std::string doubt = doubt_about_zeros(grid.views[0], grid.facts.boolean, *preset, true);
    if (!doubt.empty()) grid.warnings.push_back(concat(escaped(name), ": ", doubt));
  }
  if (grid.format != Format::board) {
    if (preset) grid.rules = *preset;
    add_portals(grid, options.portals);
  }
  return grid;
}

}  // namespace

Grid load(const std::filesystem::path& path, const LoadOptions& options, const Reading& reading) {
  return read_grid({read_bytes(path, reading.most_copied), input_name(path), options, reading});
}

Grid parse(std::string_view content, const LoadOptions& options, const Reading& reading) {
  return read_grid({{content}, "<text>", options, reading});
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
  return detail::read_grid({{content}, std::string(name), options, {}});
}

}  // namespace gridwalk
