// Writing a file that the user named.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "formats/writers.hpp"

namespace gridwalk::cli {

/// Writes the file whole or not at all; a device or a pipe is written directly. Refuses to replace
/// one of `inputs`, where "-" is standard input. Throws Error with the path and the cause.
void write_file(const std::string& path, std::string_view content,
                std::span<const std::string> inputs = {});

/// The same for content that comes a piece at a time.
using Producer = std::function<void(const detail::Sink&)>;
void write_file(const std::string& path, const Producer& content,
                std::span<const std::string> inputs = {});

struct NamedContent {
  std::string path;
  std::string_view content;
};

/// Writes regular files, so that a signal leaves all of them or none.
void write_together(std::span<const NamedContent> files);

}  // namespace gridwalk::cli
