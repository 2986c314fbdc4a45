// The readers' entry points, with what differs between the fronts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <gridwalk/load.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "model/caller.hpp"

namespace gridwalk::detail {

/// The part of a Grid that only the library sees. The Grid's copies share it.
struct FileFacts {
  std::shared_ptr<const void> storage;  ///< Keeps alive what `views` and `suits` point at.
  std::string preset;                   ///< The one that was asked for, if any.
  bool boolean = false;                 ///< The cells were stored as bool, and are viewed as uint8.
  std::string placement;  ///< For `asc`: the header's lines for the position and the cell size.
  CellSize cell_size;     ///< For `asc`.
};

/// What a file holds. Sequences have no walls, and each of their views has a frame in each row.
enum class Content : std::uint8_t {
  grid,
  sequence,   ///< A column, a row, or a frame a row.
  recording,  ///< The same, in which a missing value is NaN.
  set,        ///< A series in each row, or `by_column` in each column. They may differ in length.
};

inline bool is_one_sequence(Content content) {
  return content == Content::sequence || content == Content::recording;
}

struct Reading {
  Caller caller = Caller::cpp;
  /// A file up to this size is copied, so that nothing done to it later matters. Others are mapped.
  std::size_t most_copied = std::size_t{256} << 20;
  /// Told now and then what share of a text has been read. It may throw.
  std::function<void(double)> progress = nullptr;
  Content content = Content::grid;
};

Grid load(const std::filesystem::path& path, const LoadOptions& options, const Reading& reading);
Grid parse(std::string_view content, const LoadOptions& options, const Reading& reading,
           std::string_view name = "<text>");

}  // namespace gridwalk::detail
