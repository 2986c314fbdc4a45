#include <gridwalk/load.hpp>
#include <utility>

#include "base/bytes.hpp"
#include "formats/asc.hpp"
#include "formats/board.hpp"
#include "formats/cards.hpp"
#include "formats/contest.hpp"
#include "formats/detect.hpp"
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

Grid read_grid(const Bytes& bytes, const LoadOptions& options, std::string_view name,
               Wording wording) {
  check_options(options, wording);
  std::optional<Rules> preset;
  if (!options.rules.empty()) preset = Rules::preset(options.rules);
  Grid grid;
  if (options.format ? options.format == Format::npy : is_npy(bytes.content)) {
    check_format(options, Format::npy, name, wording);
    grid = read_npy(bytes, name);
  } else {
    if (is_npy(bytes.content)) fail(escaped(name), ": this is an npy file, not text");
    Text text(bytes.content, name, wording);
    Format format = options.format.value_or(Format::board);
    if (!options.format && options.tiles.empty()) {
      if (is_asc(text.content())) {
        format = Format::asc;
      } else if (is_moving_ai_map(text.content())) {
        format = Format::map;
      } else if (options.portals.empty()) {
        format = detect_format(text, expects_numbers(options, name));
      }
    }
    check_format(options, format, name, wording);
    grid = read_text(text, format, options, preset);
    grid.warnings = std::move(text.warnings);
  }
  if (options.nodata) wall_off(grid, *options.nodata);
  if (options.rules == "octile") {
    if (grid.boolean) wall_off(grid, 0);
    const std::string doubt = doubt_about_zeros(grid.views[0], grid.boolean, *preset, true);
    if (!doubt.empty()) grid.warnings.push_back(concat(escaped(name), ": ", doubt));
  }
  if (grid.format != Format::board) {
    if (preset) grid.rules = *preset;
    add_portals(grid, options.portals);
  }
  return grid;
}

}  // namespace

Grid load_worded(const std::filesystem::path& path, const LoadOptions& options, Wording wording) {
  return read_grid(read_bytes(path), options, input_name(path), wording);
}

Grid parse_worded(std::string_view content, const LoadOptions& options, Wording wording) {
  return read_grid({content}, options, "<text>", wording);
}

}  // namespace detail

const GridView& Grid::view() const {
  if (batch || views.size() != 1) {
    detail::fail("expected one grid, but this is a batch of ", views.size());
  }
  return views.front();
}

Grid load(const std::filesystem::path& path, const LoadOptions& options) {
  return detail::load_worded(path, options, detail::as_flag);
}

Grid parse(std::string_view content, const LoadOptions& options, std::string_view name) {
  return detail::read_grid({content}, options, name, detail::as_flag);
}

}  // namespace gridwalk
