#include "formats/writers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "base/message.hpp"
#include "formats/reading.hpp"

namespace gridwalk::detail {
namespace {

void write_rows(const Surface& surface, char separator, std::optional<double> unreached,
                const Sink& sink) {
  std::string text;
  for (std::int64_t count = 0; const double total : surface.totals) {
    append(text, std::isinf(total) ? unreached.value_or(total) : total);
    text += ++count % surface.cols == 0 ? '\n' : separator;
    if (text.size() < 64 << 10) continue;
    sink(text);
    text.clear();
  }
  sink(text);
}

// GDAL reads the cells as float32 unless NODATA lies beyond that type, and masks those that are
// merely close to it.
double nodata_for(const Surface& surface) {
  double nodata = -1e300;
  const auto is_close = [&](double total) { return std::abs(total / nodata - 1) < 1e-3; };
  while (std::ranges::any_of(surface.totals, is_close)) nodata /= 2;
  return nodata;
}

std::string placement_of(const Grid& grid) {
  if (!facts_of(grid).placement.empty()) return facts_of(grid).placement;
  const auto [height, width] = grid.rules.cell_size;
  return "xllcorner 0\nyllcorner 0\n" + (height == width
                                             ? concat("cellsize ", width, '\n')
                                             : concat("dx ", width, "\ndy ", height, '\n'));
}

}  // namespace

void write_csv(const Surface& surface, const Sink& sink) {
  write_rows(surface, ',', std::nullopt, sink);
}

void write_npy(const Surface& surface, const Sink& sink) {
  constexpr std::string_view opening("\x93NUMPY\1\0", 8);
  constexpr std::size_t data_offset = 128;
  constexpr std::size_t header_size = data_offset - opening.size() - 2;
  std::string header =
      concat("{'descr': '", std::endian::native == std::endian::little ? '<' : '>',
             "f8', 'fortran_order': False, 'shape': (", surface.rows, ", ", surface.cols, "), }");
  header.resize(header_size - 1, ' ');
  sink(concat(opening, static_cast<char>(header_size), '\0', header, '\n'));
  sink({reinterpret_cast<const char*>(surface.totals.data()), surface.totals.size_bytes()});
}

void write_asc(const Surface& surface, const Grid& grid, const Sink& sink) {
  const double nodata = nodata_for(surface);
  // With no decimal point in it, GDAL would take NODATA, and then the cells, for integers.
  std::string spelled = concat(nodata);
  if (spelled.find('.') == std::string::npos) spelled.insert(spelled.find('e'), ".0");
  sink(concat("ncols ", surface.cols, "\nnrows ", surface.rows, '\n', placement_of(grid),
              "NODATA_value ", spelled, '\n'));
  write_rows(surface, ' ', nodata, sink);
}

}  // namespace gridwalk::detail
