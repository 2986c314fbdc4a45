#include "support/describe.hpp"

#include <array>
#include <sstream>

namespace gridwalk::test {
namespace {

constexpr std::size_t most_cells_shown = 600;

std::string text_of(const Score& score) {
  if (const auto* whole = std::get_if<std::int64_t>(&score)) {
    return std::to_string(*whole);
  }
  std::ostringstream out;
  out.precision(17);
  out << std::get<double>(score) << 'f';
  return out.str();
}

std::string text_of(const std::vector<Cell>& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += ' ' + describe(cell);
  }
  return text;
}

std::string text_of(const Place& place) {
  constexpr std::array names{"top-left", "top-right", "bottom-left", "bottom-right",
                             "top",      "bottom",    "left",        "right",
                             "any",      "by goal",   "one of",      "edges"};
  return names.at(place.kind) + text_of(place.cells);
}

std::string text_of(const std::vector<Step>& steps) {
  std::ostringstream out;
  for (const Step& step : steps) {
    if (step == chain_link) {
      out << " +";
      continue;
    }
    out << ' ' << step.drow << ':' << step.dcol;
    if (step.times != 1) {
      out << '*' << step.times;
    }
  }
  return out.str();
}

std::string text_of(const Rules& rules) {
  std::ostringstream out;
  out << (rules.goal == Goal::max ? "max" : "min") << "; steps" << text_of(rules.steps)
      << "; start " << text_of(rules.start) << "; end " << text_of(rules.end);
  if (rules.band) {
    out << "; band " << *rules.band;
  }
  if (rules.window) {
    out << "; window "
        << (rules.window->radius ? std::to_string(*rules.window->radius) : "by rows");
  }
  for (const double& penalty : rules.penalty) {
    out << (&penalty == rules.penalty.data() ? "; penalty " : " ") << penalty;
  }
  out << "; diagonals " << static_cast<int>(rules.diagonals) << "; cells " << rules.cell_size.height
      << " x " << rules.cell_size.width << (rules.count_start ? "" : "; start not counted")
      << (rules.bottleneck ? "; bottleneck" : "") << (rules.geometric ? "; geometric" : "")
      << (rules.zero_is_wall ? "; 0 is a wall" : "")
      << (rules.precision == Precision::float32 ? "; precision float32" : "")
      << (rules.precision == Precision::input ? "; precision input" : "");
  return out.str();
}

std::string text_of(const Board& board) {
  std::ostringstream out;
  for (const Tile& tile : board.legend) {
    out << "tile " << tile.symbol << (tile.only ? " only" : "") << (tile.water ? " water" : "")
        << text_of(tile.exits) << '\n';
  }
  for (const Portal& portal : board.portals) {
    out << "portal " << describe(portal.from) << ':' << describe(portal.to) << '\n';
  }
  return out.str();
}

}  // namespace

std::string describe(Cell cell) {
  return std::to_string(cell.row) + ',' + std::to_string(cell.col);
}

std::string describe(const std::optional<Result>& answer) {
  if (!answer) {
    return "none";
  }
  return text_of(answer->score) + (answer->route.empty() ? "" : " by") + text_of(answer->route);
}

std::string describe(const Rules& rules) { return text_of(rules); }

std::string describe(const Problem& problem) {
  constexpr std::array types{"int8",  "uint8",  "int16",   "uint16",  "int32",  "uint32",
                             "int64", "uint64", "float16", "float32", "float64"};
  std::ostringstream out;
  out << problem.rows << " x " << problem.cols << ' '
      << types.at(static_cast<std::size_t>(problem.type)) << "; " << text_of(problem.rules) << '\n'
      << (problem.board ? text_of(*problem.board) : "");
  if (problem.size() > most_cells_shown) {
    return out.str();
  }
  for (const Cell cell : all_cells(problem)) {
    const std::size_t index = problem.index(cell);
    out << (!problem.mask.empty() && problem.mask[index] != 0 ? "#" : "")
        << text_of(problem.values[index]);
    if (problem.board && !problem.board->tiles.empty()) {
      out << problem.board->legend[problem.board->tiles[index]].symbol;
    }
    out << (cell.col == problem.cols - 1 ? '\n' : ' ');
  }
  return out.str();
}

std::string describe(const GridView& view) {
  std::ostringstream out;
  out << "strides " << view.row_stride << ' ' << view.col_stride;
  if (view.walls.data != nullptr) {
    out << "; mask strides " << view.walls.row_stride << ' ' << view.walls.col_stride;
  }
  return out.str();
}

std::string describe(const Options& options, const detail::Tuning& tuning) {
  std::ostringstream out;
  out << (tuning.target ? detail::target_name(*tuning.target) : "default target") << "; threads "
      << options.threads << "; block_cols " << tuning.block_cols << "; checkpoint_strips "
      << tuning.checkpoint_strips << "; checkpoint_blocks " << tuning.checkpoint_blocks
      << "; span_checkpoints " << tuning.span_checkpoints << "; panel_checkpoints "
      << tuning.panel_checkpoints << "; narrow_cols " << tuning.narrow_cols << "; tour_credit "
      << tuning.tour_credit;
  return out.str();
}

}  // namespace gridwalk::test
