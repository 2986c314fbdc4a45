// The words for steps, and the form of a list of them. `parse_steps` is defined beside these.
#pragma once

#include <gridwalk/rules.hpp>
#include <span>
#include <string>
#include <vector>

namespace gridwalk::detail {

/// "down-right", or "2:1" where the offset has no name; with "*K" unless K is 1.
std::string step_name(Step step);
std::string chain_name(std::span<const Step> parts);

/// Throws unless the step, or the part of one, is within the limits.
void check_step(Step step);

/// The parts of each step in the list. Throws on a part, a chain or a list that is malformed.
std::vector<std::vector<Step>> whole_steps(const std::vector<Step>& list);

}  // namespace gridwalk::detail
