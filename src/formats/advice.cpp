#include "formats/advice.hpp"

#include <array>

#include "base/message.hpp"

namespace gridwalk::detail {

std::string as_flag(Advice advice) {
  constexpr std::array names{"format", "header", "no-header", "rules",  "tile",
                             "portal", "strict", "nodata",    "labels", "no-labels"};
  return concat("--", names[advice.option], advice.value.empty() ? "" : " ", advice.value);
}

}  // namespace gridwalk::detail
