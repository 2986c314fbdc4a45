// Writing a file that the user named.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gridwalk::cli {

/// Writes the file whole or not at all; a device or a pipe is written directly. Refuses to replace
/// one of `inputs`, where "-" is standard input. Throws Error with the path and the cause.
void write_file(const std::string& path, std::string_view content,
                std::span<const std::string> inputs = {});

}  // namespace gridwalk::cli
