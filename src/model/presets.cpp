#include <gridwalk/rules.hpp>

namespace gridwalk {
namespace {

constexpr Step right{0, 1};
constexpr Step up{-1, 0};
constexpr Step down{1, 0};
constexpr Step down_left{1, -1};
constexpr Step down_right{1, 1};

}  // namespace

Rules Rules::cow_solitaire() {
  return {.steps = {right, up}, .start = Place::bottom_left, .end = Place::top_right};
}

Rules Rules::marbles() { return {.end = Place::by_goal}; }

Rules Rules::lattice() { return {}; }

Rules Rules::triangle() {
  return {.steps = {down, down_right}, .end = Place::bottom, .triangular = true};
}

Rules Rules::dtw() { return {.goal = Goal::min, .steps = {down_right, right, down}}; }

Rules Rules::monotonic() { return {.steps = {right, down_right}, .precision = Precision::input}; }

Rules Rules::seam() {
  return {.goal = Goal::min,
          .steps = {down_right, down, down_left},
          .start = Place::top,
          .end = Place::bottom};
}

Rules Rules::terrain() {
  return {.goal = Goal::min, .steps = parse_steps("eight"), .geometric = true};
}

Rules Rules::octile() {
  Rules rules = terrain();
  rules.diagonals = Diagonals::both_open;
  rules.zero_is_wall = true;
  return rules;
}

}  // namespace gridwalk
