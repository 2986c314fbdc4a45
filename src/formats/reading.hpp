// What differs between the fronts when they read a file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <gridwalk/load.hpp>
#include <string_view>

#include "formats/advice.hpp"

namespace gridwalk::detail {

struct Reading {
  Wording wording = as_flag;
  /// A file up to this size is copied, so that nothing done to it later matters. Others are mapped.
  std::size_t most_copied = std::size_t{256} << 20;
  /// Told now and then what share of a text has been read. It may throw.
  std::function<void(double)> progress = nullptr;
};

Grid load(const std::filesystem::path& path, const LoadOptions& options, const Reading& reading);
Grid parse(std::string_view content, const LoadOptions& options, const Reading& reading);

}  // namespace gridwalk::detail
