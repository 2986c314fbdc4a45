// Putting a file's name, or another place, before an error.
#pragma once

#include <exception>
#include <string>

#include "base/bytes.hpp"
#include "base/memory.hpp"
#include "base/message.hpp"

namespace gridwalk::front {

/// A file's name as the readers give it in messages.
inline std::string display_name(const std::string& file) {
  return detail::escaped(detail::input_name(file));
}

/// Calls `work`, and turns whatever it throws into an Error that starts with `place`.
template <class Work>
auto naming(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    detail::fail(place, ": ", detail::cause_of(error));
  }
}

/// The same for a reader, whose own errors name the file already.
template <class Reader>
auto read_file(const std::string& file, const Reader& reader) {
  try {
    return reader();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    detail::fail(display_name(file), ": ", detail::cause_of(error));
  }
}

}  // namespace gridwalk::front
