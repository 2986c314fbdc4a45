// The only file that includes stb, whose functions stay private to it.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "explain/render/picture.hpp"

namespace gridwalk::detail {

std::string encode_png(const Pixels& pixels) {
  std::vector<unsigned char> bytes;
  bytes.reserve(3 * pixels.colours.size());
  for (const Colour colour : pixels.colours) {
    for (int shift = 16; shift >= 0; shift -= 8) bytes.push_back(colour >> shift & 255);
  }
  int size = 0;
  const auto release = [](unsigned char* memory) { std::free(memory); };
  const std::unique_ptr<unsigned char, decltype(release)> file(
      stbi_write_png_to_mem(bytes.data(), 0, pixels.width, pixels.height, 3, &size));
  if (!file) throw std::bad_alloc();
  return {file.get(), file.get() + size};
}

}  // namespace gridwalk::detail
