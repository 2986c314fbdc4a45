// Reads sequences from tables and npy files. Each view of the result has a frame in each row.
#pragma once

#include <filesystem>
#include <gridwalk/load.hpp>

#include "formats/reading.hpp"

namespace gridwalk::detail {

/// Of the LoadOptions, only `format`, `header` and `labels` count. With `many`, the file is a set:
/// each row of a table is a series, and rows may differ in length. Otherwise it is one sequence: a
/// column, a row, or a frame a row.
Grid load_series(const std::filesystem::path& path, const LoadOptions& options, bool many,
                 const Reading& reading);

/// The same from memory, for the fuzzer.
Grid parse_series(std::string_view content, const LoadOptions& options, bool many);

}  // namespace gridwalk::detail
