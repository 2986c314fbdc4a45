// Reads the maps of the Moving AI benchmarks, and lists of queries on a map.
#pragma once

#include <gridwalk/load.hpp>
#include <vector>

#include "formats/text.hpp"

namespace gridwalk::detail {

bool is_moving_ai_map(std::string_view content);

Grid read_moving_ai_map(const Text& text);

struct Queries {
  std::vector<Cell> starts;
  std::vector<Cell> ends;
};

/// A Moving AI scenario, or lines of ROW,COL ROW,COL. Throws on a cell that is off the grid.
Queries read_queries(const Text& text, const GridView& grid);

}  // namespace gridwalk::detail
