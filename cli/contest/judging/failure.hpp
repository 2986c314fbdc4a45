// Shows what went wrong on a test.
#pragma once

#include <string>
#include <string_view>

#include "trial.hpp"

namespace gridwalk::cli {

/// The start of a program's text, fit to print under a heading.
std::string indented(std::string_view text);

/// Prints the input, both answers, what the sanitizers find, and the best route. Needs HeldSignals.
void show_failure(const Solution& solution, const Trial& trial, bool shrunk);

}  // namespace gridwalk::cli
