#include "pictures.hpp"

#include "base/message.hpp"
#include "formats/text.hpp"
#include "output_file.hpp"

namespace gridwalk::cli {
namespace {

std::string plain_text(const detail::Scene& scene) { return render_text(scene, false); }

PictureFile picture_file(const std::string& path) {
  if (detail::ends_in_any_case(path, ".html")) return {path, detail::render_html};
  if (detail::ends_in_any_case(path, ".svg")) return {path, detail::render_svg};
  if (detail::ends_in_any_case(path, ".png")) return {path, detail::render_png};
  if (detail::ends_in_any_case(path, ".txt")) return {path, plain_text};
  detail::fail(detail::quote(path), " does not end in .html, .svg, .png or .txt");
}

}  // namespace

Flag picture_flag(PictureFile& picture) {
  return {"-o", "FILE", "write FILE: .html, .svg, .png or .txt",
          [&](Word path) { picture = picture_file(path); }};
}

void write_picture(const PictureFile& picture, const detail::Scene& scene,
                   std::span<const std::string> inputs) {
  write_file(picture.path, picture.render(scene), inputs);
}

}  // namespace gridwalk::cli
