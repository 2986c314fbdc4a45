#include "formats/foreign.hpp"

#include <array>

#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

using namespace std::string_view_literals;

struct Kind {
  std::string_view opening;
  std::string_view name;
  std::string_view cure;
};

constexpr std::string_view by_gdal =
    "convert it with gdal_translate -of AAIGrid IN.tif OUT.asc, or read it with rasterio";
constexpr std::string_view by_pillow =
    "convert it with numpy.save('grid.npy', PIL.Image.open(FILE).convert('L'))";

constexpr std::array kinds{
    Kind{"PK\3\4", "a binary zip archive, such as xlsx or npz", "save it as csv or npy"},
    Kind{"\x1F\x8B", "a binary gzip file", "unpack it"},
    Kind{"II*\0"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"MM\0*"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"II+\0"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"MM\0+"sv, "a TIFF or GeoTIFF image", by_gdal},
    Kind{"\x89PNG", "a PNG image", by_pillow},
    Kind{"\xFF\xD8\xFF", "a JPEG image", by_pillow},
    Kind{"GIF8", "a GIF image", by_pillow},
};

}  // namespace

std::string name_foreign_file(std::string_view content) {
  for (const Kind& kind : kinds) {
    if (content.starts_with(kind.opening)) return concat(kind.name, "; ", kind.cure);
  }
  return "";
}

}  // namespace gridwalk::detail
