// The first steps with any file of cells, whether a grid or sequences are wanted from it.
#pragma once

#include <functional>
#include <gridwalk/load.hpp>
#include <string_view>

#include "base/bytes.hpp"
#include "formats/reading.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

struct Input {
  Bytes bytes;
  std::string name;
  const LoadOptions& options;
  const Reading& reading;

  [[nodiscard]] bool wants_npy() const;

  /// Decodes it and calls the reader, whose grid gets the warnings. Throws on an npy file, and on
  /// a kind of file that is not read.
  Grid read_text(const std::function<Grid(Text&)>& reader) const;

  /// Under `labels`, drops the first column of a grid that was read with it.
  void drop_labels(Grid& grid) const;
};

}  // namespace gridwalk::detail
