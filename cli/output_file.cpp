#include "output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/message.hpp"
#include "system.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void refuse(const std::string& path, std::error_code error) {
  detail::fail(detail::escaped(path), ": cannot write: ", error.message());
}

bool is_input(const std::string& path, int descriptor, const std::string& input) {
  std::error_code missing;
  return input == "-" ? is_same_file(descriptor, standard_input)
                      : fs::equivalent(path, input, missing);
}

// Returns the first error.
std::error_code write_and_close(int descriptor, const Producer& content) {
  std::error_code error;
  try {
    content([&](std::string_view piece) {
      if (!write_all(descriptor, piece)) throw std::system_error(last_error());
    });
  } catch (const std::system_error& failed) {
    error = failed.code();
  } catch (const std::bad_alloc&) {
    error = std::make_error_code(std::errc::not_enough_memory);
  }
  return !close_file(descriptor) && !error ? last_error() : error;
}

void replace(const std::string& path, const Producer& content) {
  // A link stays a link: the file that it leads to is the one replaced.
  std::error_code is_new;
  fs::path target = fs::canonical(path, is_new);
  if (is_new) target = path;

  fs::path draft = target;
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0; ++attempt) {
    draft.replace_filename(detail::concat(".gridwalk-", process_id(), '-', attempt));
    descriptor = open_to_write(draft, Opening::fresh);
    if (descriptor < 0 && errno != EEXIST) refuse(path, last_error());
  }
  std::error_code ignored;
  if (!is_new)
    fs::permissions(draft, fs::status(target, ignored).permissions() & fs::perms::all, ignored);
  std::error_code error = write_and_close(descriptor, content);
  if (!error) fs::rename(draft, target, error);
  if (!error) return;
  fs::remove(draft, ignored);
  refuse(path, error);
}

}  // namespace

void write_file(const std::string& path, std::string_view content,
                std::span<const std::string> inputs) {
  write_file(path, [&](const detail::Sink& sink) { sink(content); }, inputs);
}

void write_file(const std::string& path, const Producer& content,
                std::span<const std::string> inputs) {
  const int old = open_to_write(path, Opening::existing);
  if (old < 0 && errno != ENOENT) refuse(path, last_error());
  if (old >= 0 && !is_regular_file(old)) {
    if (const std::error_code error = write_and_close(old, content)) refuse(path, error);
    return;
  }
  if (old >= 0) {
    const bool is_read = std::ranges::any_of(
        inputs, [&](const std::string& input) { return is_input(path, old, input); });
    close_file(old);
    if (is_read) detail::fail(detail::escaped(path), ": will not replace an input file");
  }
  replace(path, content);
}

}  // namespace gridwalk::cli
