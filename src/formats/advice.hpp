// The options that a reader may advise. Each front words them as its own users would type them.
#pragma once

#include <cstdint>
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

}  // namespace gridwalk::detail
