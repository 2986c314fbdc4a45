// How contest hosts call a checker, and how they want its ruling.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "../command.hpp"
#include "api/verify.hpp"

namespace gridwalk::cli {

enum class Protocol : std::uint8_t { none, testlib, kattis, cms };

Protocol parse_protocol(std::string_view word);

/// What a host's operands stand for.
struct Submission {
  Protocol protocol = Protocol::none;
  std::string input;
  std::string output;  ///< The contestant's.
  std::string jury = {};
  std::string report = {};  ///< Where the reason is written, if anywhere.
  bool xml = false;
};

/// Throws on bad usage. Kattis's words may set the tolerance.
Submission read_operands(Protocol protocol, const Words& operands, detail::Tolerance& tolerance);

/// In the order of testlib's exit statuses. `failed` is the jury's fault, or the checker's.
enum class Outcome : std::uint8_t { accepted, wrong, malformed, failed };

/// Tells the host, and returns the exit status that it expects.
Status deliver(const Submission& submission, Outcome outcome, const std::string& reason);

}  // namespace gridwalk::cli
