#include "operands.hpp"

#include <cmath>
#include <limits>

namespace gridwalk::cli {

double parse_tolerance(std::string_view word) {
  const double tolerance = detail::parse_real(word, "a tolerance");
  if (tolerance < 0 || !std::isfinite(tolerance))
    detail::fail(detail::quote(word), " is not a finite tolerance of 0 or more");
  return tolerance;
}

Flag tolerance_flag(detail::Tolerance& tolerance) {
  return {"--tolerance", "E", "accept a score within E, absolute or relative",
          [&](Word word) { tolerance.absolute = tolerance.relative = parse_tolerance(word); }};
}

Flag threads_flag(int& threads) {
  return {"--threads", "N", "use at most N threads (default, or 0: all usable cores)",
          [&](Word word) {
            threads = static_cast<int>(parse_count(word, 0, std::numeric_limits<int>::max()));
          }};
}

std::string one_grid(const Words& operands, std::string_view command) {
  if (operands.size() > 1) detail::fail(command, " takes one GRID (see --help)");
  if (operands.empty()) announce_standard_input();
  return operands.empty() ? "-" : operands[0];
}

}  // namespace gridwalk::cli
