#pragma once

#include <stdexcept>

namespace gridwalk {

/// Bad input, or a problem that no solver can answer exactly. what() gives the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The progress callback asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace gridwalk
