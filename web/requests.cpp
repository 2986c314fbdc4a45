// The one function that the page calls. page/requests.d.ts has the form of each request and reply.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/bytes.hpp"
#include "base/target.hpp"
#include "editing.hpp"
#include "explain/render/render.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"
#include "model/names.hpp"
#include "model/step_words.hpp"
#include "model/words.hpp"
#include "words.hpp"

namespace gridwalk::web {
namespace {

using nlohmann::json;

Input input_of(const json& request) {
  constexpr detail::Names<Input, 4> names{{{"grid", Input::grid},
                                           {"grid and heights", Input::grid_and_heights},
                                           {"heights", Input::heights},
                                           {"sequences", Input::sequences}}};
  return detail::look_up(names, request.at("input").get<std::string>(), "a kind of input");
}

// Flags that exclude each other have the same one.
std::string setting_of(std::string_view flag) {
  for (const detail::Rule& rule : detail::rule_table()) {
    if (std::ranges::count(rule.flags, flag, &detail::RuleFlag::name) > 0)
      return std::string(rule.name);
  }
  return std::string(flag.substr(flag.starts_with("--no-") ? 5 : 2));
}

json describe_flags(Input input) {
  JobFlags unused;
  json list = json::array();
  for (const front::FlagGroup& group : job_flags(unused, input)) {
    for (const front::Flag& flag : group.flags) {
      list.push_back({{"group", group.title},
                      {"setting", setting_of(flag.name)},
                      {"name", flag.name},
                      {"value", flag.value},
                      {"help", flag.help}});
    }
  }
  return list;
}

json describe(const json& /*request*/) {
  return {{"version", GRIDWALK_VERSION},
          {"kernel", detail::target_name(detail::default_target())},
          {"presets", detail::preset_names()},
          {"gridFlags", describe_flags(Input::grid)},
          {"sequenceFlags", describe_flags(Input::sequences)}};
}

json decode(const json& /*request*/) {
  const detail::Bytes bytes = detail::read_bytes("grid");
  if (detail::is_npy(bytes.content)) return json::object();
  return {{"text", detail::Text(bytes.content, "grid").content()}};
}

// A maze is a board too, but its rules do not suit the marble game, whose boards have no dots.
json detect(const json& /*request*/) {
  const Job job(Input::grid, {});
  const Board* const board = job.grid.view().board;
  const bool is_maze = board && std::ranges::any_of(board->tiles, [&](std::uint8_t tile) {
                         return board->legend[tile].symbol == ".";
                       });
  return {{"format", is_maze ? "maze" : detail::format_name(job.grid.format)}};
}

// Calls `use` with the scene and the rules.
template <class Use>
json with_scene(const json& request, const Use& use) {
  const Job job(input_of(request), request.at("flags"));
  const detail::Explanation explanation =
      detail::explain(job.grid.view(), job.grid.rules, {.threads = 1}, job.counting);
  return use(detail::Scene{explanation, job.grid.suits, "", false, job.grid.warnings},
             job.grid.rules);
}

json solve(const json& request) {
  const auto began = std::chrono::steady_clock::now();
  return with_scene(request, [&](const detail::Scene& scene, const Rules& rules) -> json {
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - began;
    const detail::Explanation& explanation = scene.explanation;
    json steps = json::array();
    for (const std::vector<Step>& parts : detail::whole_steps(rules.steps))
      steps.push_back(detail::chain_name(parts));
    return {{"scene", render_json(scene)},
            {"steps", steps},
            {"solving", spent.count()},
            {"rules", rules_in_words(rules, explanation)},
            {"answer", explanation.counts ? to_string(explanation.counts->answer)
                       : explanation.best ? to_string(explanation.best->score)
                                          : "none"}};
  });
}

json draw(const json& request) {
  return with_scene(request, [](const detail::Scene& scene, const Rules&) -> json {
    return {{"svg", render_svg(scene)}};
  });
}

json reply_with(const Edit& edit) {
  json flags = json::array();
  for (const auto& [name, value] : edit.arguments) flags.push_back(json::array({name, value}));
  return {{"text", edit.text}, {"flags", flags}};
}

json paint_cells(const json& request) {
  std::vector<Cell> cells;
  for (const json& cell : request.at("cells")) cells.push_back({cell.at(0), cell.at(1)});
  return reply_with(paint(input_of(request), request.at("flags"), cells, request.at("word")));
}

json generate_grid(const json& request) {
  const Seeding seeding{request.at("game"), request.at("seed"), request.at("rows"),
                        request.at("cols"), request.at("gameFlags")};
  return reply_with(generate(seeding, request.at("flags")));
}

json answer() {
  constexpr detail::Names<json (*)(const json&), 7> tasks{{{"describe", describe},
                                                           {"decode", decode},
                                                           {"detect", detect},
                                                           {"solve", solve},
                                                           {"draw", draw},
                                                           {"paint", paint_cells},
                                                           {"generate", generate_grid}}};
  try {
    const json request = json::parse(std::ifstream("request"));
    return detail::look_up(tasks, request.at("task").get<std::string>(), "a task")(request);
  } catch (const std::exception& error) {
    return {{"error", detail::cause_of(error)}};
  }
}

}  // namespace
}  // namespace gridwalk::web

/// Answers the file `request`. The reply lasts until the next call.
extern "C" const char* gridwalk_answer() {
  static std::string reply;
  reply = gridwalk::web::answer().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return reply.c_str();
}
