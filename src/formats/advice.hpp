// The options that a reader may advise. Each front words them as its own users would type them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <gridwalk/load.hpp>
#include <string>
#include <string_view>

namespace gridwalk::detail {

struct Advice {
  enum Option : std::uint8_t {
    format,
    header,
    no_header,
    rules,
    tile,
    portal,
    strict,
    nodata,
    labels,
    no_labels
  };

  Advice(Option advised, std::string_view word = {}) : option(advised), value(word) {}

  Option option;
  std::string_view value;  ///< For `format` and `rules`.
};

using Wording = std::string (*)(Advice);

/// "--format table": the command's wording, which the C++ library shares.
std::string as_flag(Advice advice);

/// `load` and `parse` with another wording.
Grid load_worded(const std::filesystem::path& path, const LoadOptions& options, Wording wording);
Grid parse_worded(std::string_view content, const LoadOptions& options, Wording wording);

}  // namespace gridwalk::detail
