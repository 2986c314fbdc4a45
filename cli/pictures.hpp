// The -o of the commands that draw.
#pragma once

#include <span>
#include <string>

#include "command.hpp"
#include "explain/render/render.hpp"

namespace gridwalk::cli {

struct PictureFile {
  std::string path;
  std::string (*render)(const detail::Scene&) = nullptr;  ///< Null if none was asked for.
};

/// Stores into `picture`.
Flag picture_flag(PictureFile& picture);

/// Refuses to replace one of `inputs`.
void write_picture(const PictureFile& picture, const detail::Scene& scene,
                   std::span<const std::string> inputs);

}  // namespace gridwalk::cli
