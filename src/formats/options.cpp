#include "formats/options.hpp"

#include "formats/tiles.hpp"
#include "message.hpp"

namespace gridwalk::detail {
namespace {

std::string_view misfit(const LoadOptions& options, Format format) {
  if (!options.tiles.empty() && format != Format::board) {
    return "--tile defines the characters of a board, and this is not one";
  }
  const bool numbers = format == Format::table || format == Format::npy;
  return options.strict && numbers ? "under --strict, the input is cards or a board, not numbers"
                                   : "";
}

}  // namespace

void check_options(const LoadOptions& options) {
  if (!options.tiles.empty()) const TileSet checked(options.tiles);
  if (const auto fault = misfit(options, options.format.value_or(Format::board)); !fault.empty()) {
    fail(fault);
  }
  if (options.strict &&
      (!options.tiles.empty() || !options.portals.empty() || options.header == false)) {
    fail("--strict allows only the contests' input, so no --tile, --portal or --no-header");
  }
}

void check_format(const LoadOptions& options, Format format, std::string_view name) {
  if (const auto fault = misfit(options, format); !fault.empty()) {
    fail(escaped(name), ":1:1: ", fault);
  }
}

}  // namespace gridwalk::detail
