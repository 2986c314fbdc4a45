// Sample values of every rule, and what the plain references and the manual say of any mix of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reference/walking.hpp"

namespace gridwalk::test {

struct Sample {
  std::string rule;  ///< Its name in the table of rules, unless only a preset sets it.
  std::string words;
  std::vector<std::pair<std::string, std::string>> needs = {};  ///< Rules that it builds on.
};

const std::vector<Sample>& rule_samples();

/// The dtw preset with the samples on top, and heights for the problem's shape if they need those.
/// The reference's mask has a wall where a height is missing. The engine must find that itself.
Hike under(std::span<const Sample> samples, Problem problem);

/// Whether the manual says that `solve` refuses these rules.
bool is_refused(const Problem& problem);
bool counts_as_looping(const Problem& problem);
bool has_chains(const Rules& rules);

/// Each is the worst infinity where there is no route. There are no totals under a looping maximum.
std::vector<double> plain_totals(const Hike& hike);
double plain_score(const Hike& hike);
double plain_score_along(const Hike& hike, const Route& route);

}  // namespace gridwalk::test
