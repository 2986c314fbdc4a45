#include "model/step_words.hpp"

#include <algorithm>
#include <cmath>

#include "model/limits.hpp"
#include "model/names.hpp"
#include "model/words.hpp"

namespace gridwalk {
namespace detail {
namespace {

constexpr Names<Step, 8> step_names{{{"right", {0, 1}},
                                     {"down", {1, 0}},
                                     {"left", {0, -1}},
                                     {"up", {-1, 0}},
                                     {"up-left", {-1, -1}},
                                     {"up-right", {-1, 1}},
                                     {"down-left", {1, -1}},
                                     {"down-right", {1, 1}}}};

// The patterns are those of table I in Sakoe and Chiba (1978), with the first sequence down the
// rows. Under `asymmetric`, which is Itakura's, each row is entered once.
constexpr Names<std::string_view, 14> list_names{{
    {"four", "right,down,left,up"},
    {"eight", "four,up-left,up-right,down-left,down-right"},
    {"sixteen", "eight,-2:-1,-2:1,-1:-2,-1:2,1:-2,1:2,2:-1,2:1"},
    {"symmetric1", "1:1,0:1,1:0"},
    {"symmetric2", "1:1*2,0:1,1:0"},
    {"asymmetric", "1:0,1:1,1:2"},
    {"symmetricP0", "symmetric2"},
    {"symmetricP05", "1:1*2+0:1+0:1,1:1*2+0:1,1:1*2,1:1*2+1:0,1:1*2+1:0+1:0"},
    {"symmetricP1", "1:1*2+0:1,1:1*2,1:1*2+1:0"},
    {"symmetricP2", "1:1*2+1:1*2+0:1,1:1*2,1:1*2+1:1*2+1:0"},
    {"asymmetricP0", "0:1*0,1:1,1:0"},
    {"asymmetricP05",
     "1:1*0.3333333333333333+0:1*0.3333333333333333+0:1*0.3333333333333333,"
     "1:1*0.5+0:1*0.5,1:1,1:1+1:0,1:1+1:0+1:0"},
    {"asymmetricP1", "1:1*0.5+0:1*0.5,1:1,1:1+1:0"},
    {"asymmetricP2",
     "1:1*0.6666666666666666+1:1*0.6666666666666666+0:1*0.6666666666666666,1:1,1:1+1:1+1:0"},
}};

const std::string_view* list_named(std::string_view word) {
  const auto* const found = std::find_if(list_names.data(), list_names.data() + list_names.size(),
                                         [&](const auto& entry) { return entry.first == word; });
  return found == list_names.data() + list_names.size() ? nullptr : &found->second;
}

// A plus sign parts a chain, unless it is the sign of a number or of its exponent.
std::vector<std::string_view> split_chain(std::string_view word) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] != '+') continue;
    const std::string_view part = split_words(word.substr(begin, at - begin), ',').front();
    const bool signs_a_number =
        at + 1 < word.size() && word[at + 1] >= '0' && word[at + 1] <= '9' &&
        (part.empty() || part.ends_with(':') || part.ends_with('*') ||
         (part.find('*') != std::string_view::npos && (part.back() | ' ') == 'e'));
    if (signs_a_number) continue;
    parts.push_back(part);
    begin = at + 1;
  }
  parts.push_back(split_words(word.substr(begin), ',').front());
  return parts;
}

// A step, or a list by its name, and then perhaps *K.
// NOLINTNEXTLINE(misc-no-recursion): as deep as one name in `list_names` uses another
std::vector<Step> parse_part(std::string_view word) {
  const auto halves = split_words(word, '*');
  if (halves.size() > 2) fail(quote(word), " is not a step (STEP or STEP*K)");
  std::vector<Step> steps;
  if (const std::string_view* const list = list_named(halves[0])) {
    steps = parse_steps(*list);
  } else if (const auto offset = number_pair(halves[0], ':')) {
    steps = {{offset->row, offset->col}};
  } else {
    steps = {look_up(step_names, halves[0], "a step",
                     ", DROW:DCOL, four, eight, sixteen, symmetric1, symmetric2, asymmetric, or "
                     "symmetricP or asymmetricP with 0, 05, 1 or 2")};
  }
  for (Step& step : steps) {
    if (&step != steps.data() && step == chain_link) continue;
    if (halves.size() == 2) step.times *= parse_real(halves[1], "K in STEP*K");
    check_step(step);
  }
  return steps;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
std::vector<Step> parse_chain(std::string_view word) {
  const std::vector<std::string_view> parts = split_chain(word);
  if (parts.size() == 1) return parse_part(word);
  std::vector<Step> chain;
  for (const std::string_view part : parts) {
    try {
      if (part.empty()) fail("it is empty");
      const std::vector<Step> steps = parse_part(part);
      if (steps.size() > 1) fail(quote(part), " is a list of steps, and a part is a single one");
      chain.insert(chain.end(), {steps[0], chain_link});
    } catch (const Error& error) {
      fail("part ", chain.size() / 2 + 1, " of the chain ", quote(word), ": ", error.what());
    }
  }
  chain.pop_back();
  return chain;
}

}  // namespace

std::string step_name(Step step) {
  std::string name = concat(step.drow, ':', step.dcol);
  for (const auto& [word, named] : step_names) {
    if (named.drow == step.drow && named.dcol == step.dcol) name = word;
  }
  return step.times == 1 ? name : concat(name, '*', step.times);
}

std::string chain_name(std::span<const Step> parts) {
  std::string name;
  for (const Step part : parts) name += concat(name.empty() ? "" : "+", step_name(part));
  return name;
}

void check_step(Step step) {
  const auto too_far = [](std::int32_t offset) {
    return offset < -max_offset || offset > max_offset;
  };
  if (step.drow == 0 && step.dcol == 0) fail("the step 0:0 goes nowhere");
  if (too_far(step.drow) || too_far(step.dcol)) {
    fail("the step ", step_name(step), " is too long (the limit for an offset is ", max_offset,
         ")");
  }
  if (step.times < 0 || !std::isfinite(step.times))
    fail("in the step ", step_name(step), ", K must be a finite number of 0 or more");
}

std::vector<std::vector<Step>> whole_steps(const std::vector<Step>& list) {
  std::vector<std::vector<Step>> steps;
  steps.reserve(std::min<std::size_t>(list.size(), max_steps));
  for (std::size_t k = 0; k < list.size(); ++k) {
    if (k > 0 && list[k] == chain_link) {
      if (++k == list.size())
        fail("the step ", chain_name(steps.back()), " is chained, but no part follows it");
      if (steps.back().size() == max_parts)
        fail("a chain has too many parts (the limit is ", max_parts, ")");
    } else {
      if (steps.size() == max_steps) fail("too many steps (the limit is ", max_steps, ")");
      steps.emplace_back();
    }
    check_step(list[k]);
    steps.back().push_back(list[k]);
  }
  return steps;
}

}  // namespace detail

// NOLINTNEXTLINE(misc-no-recursion): see parse_part
std::vector<Step> parse_steps(std::string_view words) {
  std::vector<Step> steps;
  for (const std::string_view word : detail::split_words(words, ',')) {
    const std::vector<Step> parts = detail::parse_chain(word);
    steps.insert(steps.end(), parts.begin(), parts.end());
    detail::whole_steps(steps);
  }
  return steps;
}

}  // namespace gridwalk
