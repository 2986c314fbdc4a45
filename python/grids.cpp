// Grids that were read from files: loading them, and taking them apart for pickles.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <deque>

#include "calls.hpp"
#include "cells/copy.hpp"
#include "formats/readers.hpp"
#include "front/request.hpp"
#include "model/step_words.hpp"
#include "model/words.hpp"

namespace gridwalk::python {
namespace {

using Word = std::optional<std::string>;
using Words = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::int32_t, std::int32_t>>;

detail::Reading reading() { return {.caller = detail::Caller::python, .progress = watcher()}; }

LoadOptions make_load_options(const Word& format, std::optional<bool> header, const Word& rules,
                              const Words& tiles, const Words& portals, bool strict,
                              std::optional<double> nodata, std::optional<bool> labels,
                              const Words& columns, const Word& decimal,
                              std::optional<bool> degrees) {
  LoadOptions options{.header = header,
                      .tiles = tiles,
                      .strict = strict,
                      .nodata = nodata,
                      .labels = labels,
                      .columns = columns,
                      .degrees = degrees};
  if (decimal) options.decimal = detail::parse_decimal_mark(*decimal);
  if (format) options.format = detail::parse_format(*format);
  if (rules) options.rules = *rules;
  for (const std::string& portal : portals) options.portals.push_back(detail::parse_portal(portal));
  return options;
}

Pairs to_pairs(const std::vector<Cell>& cells) {
  Pairs pairs;
  for (const Cell cell : cells) pairs.emplace_back(cell.row, cell.col);
  return pairs;
}

std::vector<Cell> from_pairs(nb::handle pairs) {
  std::vector<Cell> cells;
  for (const auto& [row, col] : nb::cast<Pairs>(pairs)) cells.push_back({row, col});
  return cells;
}

nb::dict description_of_board(const Board& board) {
  nb::list legend;
  for (const Tile& tile : board.legend) {
    Words exits;
    for (const Step step : tile.exits) exits.push_back(detail::step_name(step));
    legend.append(nb::make_tuple(nb::bytes(tile.symbol.data(), tile.symbol.size()), exits,
                                 tile.only, tile.water));
  }
  nb::list portals;
  for (const Portal& portal : board.portals)
    portals.append(detail::concat(portal.from, ':', portal.to));
  nb::dict parts;
  parts["legend"] = legend;
  parts["tiles"] = nb::bytes(board.tiles.data(), board.tiles.size());
  parts["portals"] = portals;
  return parts;
}

std::string_view bytes_of(nb::handle bytes) {
  const auto held = nb::cast<nb::bytes>(bytes);
  return {held.c_str(), held.size()};
}

Board described_board(const nb::dict& parts) {
  const std::string_view tiles = bytes_of(parts["tiles"]);
  Board board{{}, {tiles.begin(), tiles.end()}};
  for (const nb::handle entry : parts["legend"]) {
    Tile& tile = board.legend.emplace_back(Tile{std::string(bytes_of(entry[0]))});
    for (const std::string& exit : nb::cast<Words>(entry[1]))
      tile.exits.push_back(parse_steps(exit).at(0));
    tile.only = nb::cast<bool>(entry[2]);
    tile.water = nb::cast<bool>(entry[3]);
  }
  for (const std::string& portal : nb::cast<Words>(parts["portals"]))
    board.portals.push_back(detail::parse_portal(portal));
  return board;
}

// All but the cells, in Python's plainest types. Pickles hold this, so no entry may change.
nb::dict description_of(const Grid& grid) {
  nb::dict parts;
  parts["format"] = std::string(detail::format_name(grid.format));
  parts["preset"] = detail::facts_of(grid).preset;
  parts["batch"] = grid.batch;
  parts["boolean"] = detail::facts_of(grid).boolean;
  const detail::Footprint footprint =
      detail::facts_of(grid).footprint.value_or(detail::Footprint{});
  parts["cell_size"] = std::pair(footprint.cell_size.height, footprint.cell_size.width);
  parts["corner"] = std::pair(footprint.left, footprint.bottom);
  parts["degrees"] = footprint.degrees;
  parts["starts"] = to_pairs(grid.rules.start.cells);
  parts["ends"] = to_pairs(grid.rules.end.cells);
  parts["suits"] = nb::bytes(grid.suits.data(), grid.suits.size());
  parts["board"] = nb::none();
  if (const Board* const board = grid.views.at(0).board)
    parts["board"] = description_of_board(*board);
  return parts;
}

// A pickle from 0.3 has no corner, and counts in its header's own unit.
detail::Footprint described_footprint(const GridView& view, const nb::dict& parts) {
  using Two = std::pair<double, double>;
  const auto [height, width] = nb::cast<Two>(parts["cell_size"]);
  if (!parts.contains("corner")) return {NAN, NAN, view.rows, view.cols, {height, width}, false};
  const auto [left, bottom] = nb::cast<Two>(parts["corner"]);
  return {left,      bottom,          view.rows,
          view.cols, {height, width}, nb::cast<std::optional<bool>>(parts["degrees"])};
}

// `cells` is a batch of items, which this copies.
Grid described_grid(nb::handle cells, const nb::dict& parts) {
  struct Storage {
    std::deque<detail::CopiedCells> cells;
    std::string suits;
    Board board;
  };
  const auto storage = std::make_shared<Storage>();
  storage->suits = bytes_of(parts["suits"]);
  const bool has_board = !parts["board"].is_none();
  if (has_board) storage->board = described_board(nb::cast<nb::dict>(parts["board"]));

  Grid grid;
  Loans loans;
  for (const GridView& view : loans.batch(cells)) {
    grid.views.push_back(storage->cells.emplace_back(view).view());
    detail::set_holds_booleans(grid.views.back(), nb::cast<bool>(parts["boolean"]));
    if (has_board) grid.views.back().board = &storage->board;
  }
  grid.batch = nb::cast<bool>(parts["batch"]);
  grid.format = detail::parse_format(nb::cast<std::string>(parts["format"]));
  grid.suits = storage->suits;
  detail::facts_of(grid).storage.push_back(storage);
  detail::facts_of(grid).preset = nb::cast<std::string>(parts["preset"]);
  detail::facts_of(grid).boolean = nb::cast<bool>(parts["boolean"]);
  if (grid.format == Format::asc)
    detail::facts_of(grid).footprint = described_footprint(grid.views.at(0), parts);
  grid.rules = detail::default_rules(grid);
  if (auto cells_listed = from_pairs(parts["starts"]); !cells_listed.empty())
    grid.rules.start = Place(std::move(cells_listed));
  if (auto cells_listed = from_pairs(parts["ends"]); !cells_listed.empty())
    grid.rules.end = Place(std::move(cells_listed));
  return grid;
}

}  // namespace

void bind_grids(nb::module_& module) {
  nb::class_<Grid>(module, "Grid")
      .def_ro("batch", &Grid::batch)

      .def_prop_ro("shape",
                   [](const Grid& grid) {
                     return nb::make_tuple(grid.views.at(0).rows, grid.views.at(0).cols);
                   })
      .def_prop_ro("is_mapped", [](const Grid& grid) { return grid.check_file != nullptr; })
      .def("description", description_of)
      .def("check_file",
           [](const Grid& grid) {
             if (grid.check_file) grid.check_file();
           })
      .def("arrays", [](const Grid& grid) {
        nb::list arrays;
        for (const GridView& view : grid.views) arrays.append(to_arrays(view, nb::find(grid)));
        return arrays;
      });
  module.def("described_grid", described_grid);
  const nb::class_<LoadOptions> load_options(module, "LoadOptions");
  module.def("make_load_options", make_load_options, nb::arg().none(), nb::arg().none(),
             nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg(), nb::arg().none(), nb::arg().none());
  module.def("load", [](const std::filesystem::path& path, const LoadOptions& options) {
    return unlocked([&] { return detail::load(path, options, reading()); });
  });
  module.def("parse", [](const nb::bytes& content, const LoadOptions& options) {
    const std::string_view text(content.c_str(), content.size());
    return unlocked([&] { return detail::read_grid({text}, options, reading()); });
  });
  module.def("board_from_rows", [](const Words& rows) {
    return unlocked([&] { return detail::board_from_rows(rows); });
  });
  module.def("cards_from_rows", [](const Words& rows) {
    return unlocked([&] { return detail::cards_from_rows(rows); });
  });
}

}  // namespace gridwalk::python
