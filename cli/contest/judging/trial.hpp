// One run of a solution on one input, and what became of it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "process.hpp"
#include "sanitizers.hpp"
#include "test_cases.hpp"

namespace gridwalk::cli {

enum class Fault : std::uint8_t {
  none,
  wrong_answer,
  crash,
  time_out,
  unreadable,
  endless,
  memory,
  undefined
};

struct Solution {
  Program program;
  std::optional<SanitizedBuild> sanitized = std::nullopt;
};

struct Trial {
  TestCase test;
  Run run;
  Fault fault = Fault::none;
  std::optional<std::string> finding = std::nullopt;  ///< Of the sanitizers.
};

Trial try_input(const Program& program, TestCase test);

/// The same, and on the sanitized build too if the plain one passes.
Trial try_input(const Solution& solution, TestCase test);

std::string_view fault_name(Fault fault);

/// What the program did, to stand beside the expected answer.
std::string describe_run(const Trial& trial, const Program& program);

}  // namespace gridwalk::cli
