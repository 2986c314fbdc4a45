#pragma once

#include <string>

#include "explain/explanation.hpp"

namespace gridwalk::web {

/// A few sentences that state the question.
std::string rules_in_words(const Rules& rules, const detail::Explanation& explanation);

}  // namespace gridwalk::web
