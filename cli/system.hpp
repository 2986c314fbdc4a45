// What the command asks of the operating system for its output. system_posix.cpp and
// system_windows.cpp each define it all. A function that fails sets errno.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace gridwalk::cli {

constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;

/// Makes the standard streams carry bytes unchanged, and sets what a failed write does.
/// `on_shortened_file` must end the process: a mapped file has been read past its new end.
void prepare_process(void (*on_shortened_file)(int));

bool is_terminal(int descriptor);

/// Whether standard output is a terminal that takes escape codes.
bool takes_escape_codes();

/// What a user presses to end typed input.
std::string_view end_of_input_keys();

/// Text is UTF-8. Allocates nothing. Returns false if it cannot.
bool write_all(int descriptor, std::string_view text);

enum class Opening : std::uint8_t { existing, fresh };

/// Returns a descriptor, or -1. It never empties a file.
int open_to_write(const std::filesystem::path& path, Opening opening);
bool close_file(int descriptor);

bool is_regular_file(int descriptor);
bool is_same_file(int one, int other);

int process_id();

}  // namespace gridwalk::cli
