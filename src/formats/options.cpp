#include "formats/options.hpp"

#include "base/message.hpp"
#include "formats/tiles.hpp"

namespace gridwalk::detail {
namespace {

std::string misfit(const LoadOptions& options, Format format, Caller caller) {
  if (!options.tiles.empty() && format != Format::board) {
    return concat(spell(caller, "tiles"),
                  " defines the characters of a board, and this is not one");
  }
  const bool is_game = format == Format::cards || format == Format::board;
  if (options.nodata && (is_game || format == Format::map)) {
    return concat(spell(caller, "nodata"), " is for a file of numbers, and this is not one");
  }
  if (options.labels == true && format != Format::table && format != Format::npy) {
    return concat(spell(caller, {"labels", "true"}),
                  " drops the first column of a table, and this is not one");
  }
  if ((!options.columns.empty() || options.by_column) && format != Format::table &&
      format != Format::npy) {
    return concat(spell(caller, options.by_column ? "by_column" : "columns"),
                  " takes the columns of a table, and this is not one");
  }
  if (!options.strict || is_game) return "";
  return concat("under ", spell(caller, {"strict", "true"}),
                ", the input is cards or a board, not numbers");
}

}  // namespace

void check_options(const LoadOptions& options, Caller caller) {
  preset_of(options);
  if (!options.tiles.empty()) const TileSet checked(options.tiles);
  if (options.decimal && options.decimal != '.' && options.decimal != ',')
    fail("the decimal mark must be a point or a comma");
  const bool for_numbers =
      options.nodata || options.labels == true || !options.columns.empty() || options.by_column;
  const Format likeliest = for_numbers && options.tiles.empty() ? Format::table : Format::board;
  if (const auto fault = misfit(options, options.format.value_or(likeliest), caller);
      !fault.empty()) {
    fail(fault);
  }
  if (options.strict &&
      (!options.tiles.empty() || !options.portals.empty() || options.header == false)) {
    fail(spell(caller, {"strict", "true"}), " allows only the contests' input, so no ",
         spell(caller, "tiles"), ", ", spell(caller, "portals"), " or ",
         spell(caller, {"header", "false"}));
  }
}

void check_format(const LoadOptions& options, Format format, std::string_view name, Caller caller) {
  if (const auto fault = misfit(options, format, caller); !fault.empty()) {
    fail(escaped(name), ":1:1: ", fault);
  }
}

}  // namespace gridwalk::detail
