// Size thresholds, injectable so that small tests reach every path. None changes a sweep's result.
#pragma once

#include <cstdint>
#include <optional>

#include "limits.hpp"
#include "target.hpp"

namespace gridwalk::detail {

struct Tuning {
  std::optional<Target> target = std::nullopt;  ///< default_target() if absent.

  // The sweep's geometry; 0 leaves the choice to the sweep.
  int block_cols = 0;   ///< Columns in a block, rounded up to whole vectors.
  int tile_strips = 0;  ///< Strips in the height of a tile. A strip is 4 to 64 rows.
  int tile_blocks = 0;  ///< Blocks in the width of a tile.
  int span_tiles = 0;   ///< Tiles that a thread finishes before the thread below may follow.

  std::int64_t cells_per_thread = std::int64_t{1} << 20;  ///< Less work is not worth a thread.
  std::int64_t cells_per_report = std::int64_t{1} << 20;  ///< Between progress callbacks.
  std::int64_t route_cells = max_route_cells;
  /// Cells that a tour may search for each cell of the component, besides one for each step.
  int tour_credit = 32;
};

}  // namespace gridwalk::detail
