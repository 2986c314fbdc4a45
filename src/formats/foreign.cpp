#include "formats/foreign.hpp"

#include <algorithm>
#include <array>

#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {
namespace {

using namespace std::string_view_literals;

struct Kind {
  std::string_view opening;
  std::string_view name;
  std::string_view cure;
};

constexpr std::string_view by_gdal =
    "use gridwalk.raster in Python, or convert it with gdal_translate -of AAIGrid IN.tif OUT.asc";
constexpr std::string_view by_pillow =
    "convert it with numpy.save('grid.npy', PIL.Image.open(FILE).convert('L'))";

constexpr std::string_view from_matlab =
    "save the matrix with writematrix, or convert it with scipy.io.loadmat and numpy.save";

constexpr std::array foreign_kinds{
    Kind{"PK\3\4", "a binary zip archive, such as xlsx or npz", "save it as csv or npy"},
    Kind{"\x1F\x8B", "a binary gzip file", "unpack it"},
    Kind{"II*\0"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"MM\0*"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"II+\0"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"MM\0+"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"\x89PNG", "a PNG image", by_pillow},
    Kind{"\xFF\xD8\xFF", "a JPEG image", by_pillow},
    Kind{"GIF8", "a GIF image", by_pillow},
    Kind{"MATLAB 5.0 MAT-file", "a MATLAB .mat file", from_matlab},
    Kind{"MATLAB 7.3 MAT-file", "a MATLAB .mat file", from_matlab},
    Kind{"%%MatrixMarket", "a Matrix Market file",
         "convert it with scipy.io.mmread, .toarray() if it is sparse, and numpy.save"},
};

// "P5", then a width and a height. A column of numbers under the name P5 has one number a line.
bool is_netpbm(std::string_view content) {
  const std::string_view magic = take_token(content);
  if (magic.size() != 2 || magic[0] != 'P' || magic[1] < '1' || magic[1] > '6') return false;
  while (take(content, '#')) take_line(content);
  std::string_view line = take_line(content);
  return all_digits(take_token(line)) && all_digits(take_token(line));
}

bool is_json_object(std::string_view content) {
  take(content, '[');
  if (!take(content, '{') || !take(content, '"')) return false;
  content.remove_prefix(std::min(content.find('"'), content.size()));
  return take(content, '"') && take(content, ':');
}

// Whether the first word, after any comments, is this one.
bool opens_with(std::string_view content, std::string_view word) {
  while (take(content, '#') || take(content, '%')) take_line(content);
  return equal_in_any_case(take_token(content), word);
}

bool is_grass(std::string_view content) {
  constexpr std::array keys{"proj", "zone", "north", "south", "east", "west", "rows", "cols"};
  for (int lines = 0; lines < 6; ++lines) {
    std::string_view line = take_filled_line(content);
    const std::string_view key = take_token(line, ":");
    if (!take(line, ':') ||
        std::ranges::none_of(keys, [&](auto known) { return equal_in_any_case(key, known); }))
      return false;
  }
  return true;
}

}  // namespace

std::string name_foreign_file(std::string_view content) {
  for (const Kind& kind : foreign_kinds) {
    if (content.starts_with(kind.opening)) return concat(kind.name, "; ", kind.cure);
  }
  if (!is_netpbm(content.substr(0, 4096))) return "";
  return concat("a PGM, PBM or PPM image; ", by_pillow,
                ". For a robot's occupancy map, save the free cells, "
                "numpy.asarray(PIL.Image.open(FILE)) > 205, and use the preset octile");
}

std::string name_foreign_text(std::string_view content) {
  if (is_json_object(content))
    return "a JSON object; take the list of rows out of it, for instance with jq .KEY";
  if (opens_with(content, "@problemName"))
    return "a .ts file of time series; convert it with aeon's load_from_ts_file and numpy.save";
  if (opens_with(content, "@relation"))
    return "an ARFF file; convert it with scipy.io.arff.loadarff and pandas.DataFrame(...).to_csv";
  if (is_grass(content))
    return "a GRASS ASCII grid; convert it with gdal_translate -of AAIGrid IN.txt OUT.asc";
  return "";
}

}  // namespace gridwalk::detail
