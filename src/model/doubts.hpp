#pragma once

#include <gridwalk/rules.hpp>
#include <string>

namespace gridwalk::detail {

/// Why the rules, though valid, are probably not what was meant; or nothing. The fronts warn of it.
std::string doubt_about(const Rules& rules);

}  // namespace gridwalk::detail
