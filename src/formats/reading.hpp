// The readers' entry points, with what differs between the interfaces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <gridwalk/load.hpp>
#include <memory>
#include <string>
#include <string_view>

#include "base/bytes.hpp"
#include "model/caller.hpp"
#include "model/footprint.hpp"

namespace gridwalk::detail {

/// The part of a Grid that only the library sees. The Grid's copies share it.
struct FileFacts {
  std::vector<std::shared_ptr<const void>> storage;  ///< What `views` and `suits` point at.
  std::string preset;                                ///< The one that was asked for, if any.
  bool boolean = false;   ///< The cells were stored as bool, and are viewed as uint8.
  std::string placement;  ///< For `asc`: the header's lines for the position and the cell size.
  std::optional<Footprint> footprint;  ///< For `asc`.
  std::string name;                    ///< Of the file, for `asc`.
  std::vector<std::string> names;      ///< Of the columns that were kept, if there is a header.
  bool is_bare = false;                ///< A single row or column of numbers, under no header.
  bool said_to_be_in_degrees = false;  ///< By `LoadOptions::degrees`.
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
  bool spares_bare = false;         ///< `labels` and `columns` are not for a bare row or column.
  bool time_along_rows = false;     ///< A sequence has a frame in each column, so none is a clock.
  std::filesystem::path path = {};  ///< If it is a file, beside which another may lie.
};

Grid load(const std::filesystem::path& path, const LoadOptions& options, Reading reading);
Grid read_grid(const Bytes& bytes, const LoadOptions& options, const Reading& reading,
               std::string_view name = "<text>");

/// A file of several grids, each under its size, perhaps after a line that counts them.
std::vector<Grid> read_cases(std::string_view content, LoadOptions options, const Reading& reading,
                             std::string_view name);

std::string_view default_preset(Format format);

/// The preset that was asked for when the file was read, or else its format's. Start and
/// end tiles are not applied.
Rules default_rules(const Grid& file);

}  // namespace gridwalk::detail
