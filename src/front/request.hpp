// From what a user has said to the rules that they mean. The command, Python and the playground
// each fill in a Request. The defaults, and the refusals that turn on what was given, are all here.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <span>
#include <string_view>

#include "formats/reading.hpp"
#include "model/settings.hpp"

namespace gridwalk::detail {

enum class Task : std::uint8_t {
  solve,
  count,
  map,
  restore,  ///< A Map from a pickle, whose cells were accepted when it was first made.
  pairs,    ///< Any work on sequences but a search.
  search,
  normalised_search,
};

struct Request {
  Caller caller = Caller::command;
  Task task = Task::solve;
  std::string_view preset = {};  ///< If empty, each file's own.
  Settings settings = {};
  /// They are copied once their shape is known to be right. With no grids, they are not read.
  std::optional<GridView> heights = std::nullopt;
  const Grid* heights_file = nullptr;  ///< That they come from, if any.
  bool is_georeferenced =
      false;  ///< The grid or the heights are an array with a coordinate system.
};

/// The rules for these grids, which come from these files; a null one stands for arrays. With no
/// grids, it checks only what is wrong whatever they hold. For sequences, the one grid is as large
/// as that of any pair.
Rules resolve(const Request& request, std::span<const Grid* const> files = {},
              std::span<const GridView> grids = {});

/// For arrays of sequences, with a frame in each row because nobody said otherwise. Throws if all
/// have one shape that is wider than it is long, as they may then have a frame in each column.
void check_time_axis(std::span<const GridView> xs, std::span<const GridView> ys, Caller caller);

}  // namespace gridwalk::detail
