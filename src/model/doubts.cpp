#include "model/doubts.hpp"

#include "base/message.hpp"

namespace gridwalk::detail {

std::string doubt_about(const Rules& rules) {
  const auto is_edge = [](const Place& place) {
    return place.kind >= Place::top && place.kind <= Place::right;
  };
  const bool diagonal = rules.band || (rules.window && rules.window->radius);
  if (!diagonal || !is_edge(rules.start) || !is_edge(rules.end)) return "";
  return concat(
      "the ", rules.band ? "band" : "window", " follows the grid's diagonal, so a route from edge ",
      "to edge is not free to lie anywhere; to bound the warping in a subsequence search, ",
      "use slope-limited steps such as 1:1,1:2,2:1");
}

}  // namespace gridwalk::detail
