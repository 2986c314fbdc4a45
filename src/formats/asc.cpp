#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "formats/nodata.hpp"
#include "formats/number_store.hpp"
#include "formats/readers.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

enum Key : std::uint8_t {
  ncols,
  nrows,
  xllcorner,
  xllcenter,
  yllcorner,
  yllcenter,
  cellsize,
  dx,
  dy,
  nodata_value
};

constexpr std::array<std::string_view, 10> key_names{
    "ncols",     "nrows",    "xllcorner", "xllcenter", "yllcorner",
    "yllcenter", "cellsize", "dx",        "dy",        "NODATA_value"};

std::optional<Key> key_named(std::string_view word) {
  for (std::size_t key = 0; key < key_names.size(); ++key) {
    if (equal_in_any_case(word, key_names[key])) return static_cast<Key>(key);
  }
  return std::nullopt;
}

// A spreadsheet saves the grid with its own separator, which then shows on the first line.
std::string_view separator_in(std::string_view content) {
  const std::string_view line = take_filled_line(content);
  if (line.find(';') != std::string_view::npos) return ";";
  return line.find(',') != std::string_view::npos ? "," : "";
}

// The next word, past any spaces and separators.
std::string_view take_word(std::string_view& rest, std::string_view separator) {
  while (!separator.empty() && take(rest, separator[0])) {
  }
  return take_token(rest, separator);
}

// As in GDAL, a comma in a number is its decimal mark.
Number number_in(std::string_view word) {
  return has(word, ',') ? parse_number(word, ',') : parse_number(word);
}

struct Entry {
  std::string_view text;  // empty if the header lacks it
  double value = 0;
};

using Header = std::array<Entry, key_names.size()>;

// Removes the header from `rest`.
Header take_header(const Text& text, std::string_view& rest, std::string_view separator) {
  Header header;
  while (true) {
    std::string_view ahead = rest;
    const std::string_view word = take_word(ahead, separator);
    const std::optional<Key> key = key_named(word);
    if (!key) {
      if (kind_of(word) == CellKind::word)
        text.fail(word, quote(word), " is not a key of an ESRI ASCII grid");
      return header;
    }
    if (!header[*key].text.empty()) text.fail(word, key_names[*key], " is given twice");
    std::string_view line = take_line(ahead);
    const std::string_view value = take_word(line, separator);
    const Number number = number_in(value);
    const bool spelled =
        key == nodata_value && (kind_of(value) == CellKind::missing || value == "*");
    if (!spelled && (number.kind == Number::invalid || number.kind == Number::wall)) {
      text.fail(value, "expected a number after ", key_names[*key], ", found ",
                value.empty() ? "nothing" : quote(value));
    }
    header[*key] = {value, spelled ? NAN : number.value};
    rest = text.from(line);
  }
}

std::int64_t side_of(const Text& text, const Header& header, Key key, std::string_view after) {
  const auto [word, side] = header[key];
  if (word.empty()) text.fail(after, "the header lacks ", key_names[key]);
  if (side < 1 || side > max_side || side != std::floor(side)) {
    text.fail(word, key_names[key], " must be a whole number from 1 to ", max_side);
  }
  return static_cast<std::int64_t>(side);
}

std::string placement_of(const Text& text, const Header& header, std::string_view after) {
  const auto has = [&](Key key) { return !header[key].text.empty(); };
  for (const auto& [one, other] :
       {std::pair(xllcorner, xllcenter), {yllcorner, yllcenter}, {cellsize, dx}, {cellsize, dy}}) {
    if (has(one) != has(other)) continue;
    text.fail(has(one) ? header[other].text : trim_front(after), "the header needs either ",
              key_names[one], " or ", key_names[other]);
  }
  std::string lines;
  for (const Key key : {xllcorner, xllcenter, yllcorner, yllcenter, cellsize, dx, dy}) {
    if (has(key)) lines += concat(key_names[key], ' ', header[key].value, '\n');
  }
  return lines;
}

CellSize cell_size_of(const Text& text, const Header& header) {
  const auto side = [&](Key key) {
    const auto [word, length] = header[header[key].text.empty() ? cellsize : key];
    if (length <= 0 || !std::isfinite(length)) text.fail(word, "a cell's size must be above 0");
    return length;
  };
  return {.height = side(dy), .width = side(dx)};
}

// The cells may be broken into lines anywhere.
Grid read_cells(const Text& text, std::string_view rest, std::string_view separator,
                const Dimensions& shape, const Entry& nodata) {
  NumberStore store(nodata.value);
  const std::int64_t cells = shape.rows * shape.cols;
  store.reserve(std::min<std::size_t>(cells, rest.size() / 2));
  const char gap = separator.empty() ? ' ' : separator[0];
  while (!rest.empty()) {
    text.reached(rest);
    std::string_view line = trim(take_line(rest));
    if (store.size() + shape.cols <= cells && store.add_plain_row(line, gap, '.', shape.cols))
      continue;
    for (auto cell = take_word(line, separator); !cell.empty(); cell = take_word(line, separator)) {
      if (store.size() == cells)
        text.fail(cell, "this is past the ", shape.rows, " x ", shape.cols,
                  " cells that the header gives");
      const bool wall = equal_in_any_case(cell, nodata.text);
      if (!store.add(wall ? Number{.kind = Number::wall} : number_in(cell), cell))
        text.fail(cell, number_fault(cell));
    }
  }
  if (store.size() < cells) {
    text.fail(end_of(trim(text.content())), "the file is cut short: it has ", store.size(),
              " of the ", shape.rows, " x ", shape.cols, " cells that the header gives");
  }
  store.check_exact(text);
  return store.finish(shape);
}

}  // namespace

bool is_asc(std::string_view content) {
  const std::string_view separator = separator_in(content);
  std::string_view line = take_filled_line(content);
  return key_named(take_word(line, separator)) &&
         number_in(take_word(line, separator)).kind >= Number::integer &&
         key_named(take_word(content, separator));
}

Grid read_asc(const Text& text, std::optional<bool> degrees) {
  std::string_view rest = text.content();
  const std::string_view separator = separator_in(rest);
  const Header header = take_header(text, rest, separator);
  const std::int64_t cols = side_of(text, header, ncols, trim_front(rest));
  const std::int64_t rows = side_of(text, header, nrows, trim_front(rest));
  std::string placement = placement_of(text, header, rest);
  // The format's own default holds where the header names no value.
  const Entry nodata =
      header[nodata_value].text.empty() ? Entry{"-9999", -9999} : header[nodata_value];
  const CellSize size = cell_size_of(text, header);
  const auto edge = [&](Key corner, Key centre, double side) {
    return header[corner].text.empty() ? header[centre].value - side / 2 : header[corner].value;
  };
  const Footprint footprint{edge(xllcorner, xllcenter, size.width),
                            edge(yllcorner, yllcenter, size.height),
                            rows,
                            cols,
                            size,
                            degrees};
  if (degrees == true && !footprint.has_latitudes())
    text.fail(text.content(), "in degrees, this grid would reach past a pole; pass ",
              text.word({"degrees", "false"}));
  Grid grid = read_cells(text, rest, separator, {.rows = rows, .cols = cols}, nodata);
  wall_off(grid, nodata.value);
  grid.format = Format::asc;
  facts_of(grid).footprint = footprint;
  facts_of(grid).name = text.name();
  facts_of(grid).placement = std::move(placement);
  return grid;
}

}  // namespace gridwalk::detail
