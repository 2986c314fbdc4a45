// Reads sequences from tables and npy files. Each view of the result has a frame in each row.
#pragma once

#include <filesystem>
#include <gridwalk/load.hpp>

namespace gridwalk::detail {

struct SeriesOptions {
  bool labels = false;  ///< The first column is not data.
  /// The file is a set: each row of a table is a series, and rows may differ in length. Otherwise
  /// it is one sequence: a column, a row, or a frame a row.
  bool many = false;
};

/// Of the LoadOptions, only `format` and `header` count.
Grid load_series(const std::filesystem::path& path, const LoadOptions& options,
                 SeriesOptions series);
Grid parse_series(std::string_view content, const LoadOptions& options, SeriesOptions series);

}  // namespace gridwalk::detail
