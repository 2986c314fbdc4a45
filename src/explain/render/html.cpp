// Writes an explanation as JSON into the page under page/, which does all the drawing.
#include <cstdint>
#include <string>
#include <string_view>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "explain/render/render.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

constexpr char page[] =  // NOLINT(modernize-avoid-c-arrays): its length comes from the files.
#include "page.inc"
    ;

// With no '<' in it, a string can neither close its script element nor open a comment.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char byte : text) {
    const auto code = static_cast<std::uint8_t>(byte);
    if (code < 0x20 || byte == '<') {
      json += concat("\\u00", code >> 4, "0123456789abcdef"[code & 15]);
    } else {
      if (byte == '"' || byte == '\\') json += '\\';
      json += byte;
    }
  }
  return json + '"';
}

// A JSON number would round an integer beyond 2^53.
std::string json_score(const Score& score) { return json_string(to_string(score)); }

template <class Items, class Write>
std::string json_list(const Items& items, const Write& write) {
  std::string json = "[";
  for (const auto& item : items) json += concat(json.size() > 1 ? "," : "", write(item));
  return json + ']';
}

// What is drawn on the cell besides its value.
std::string face_fields(const Scene& scene, Cell cell) {
  const Problem& problem = scene.explanation.problem;
  std::string json;
  if (!scene.suits.empty())
    json += concat(R"(,"suit":")", scene.suits[index_of(problem.grid, cell)], '"');
  if (has_tiles(problem.grid)) {
    const Tile& tile = tile_at(problem.grid, cell);
    json += concat(R"(,"symbol":)", json_string(escaped(tile.symbol)), R"(,"exits":)",
                   json_list(tile.exits, [](Step step) {
                     return concat('[', step.drow, ',', step.dcol, ']');
                   }));
  }
  return json;
}

std::string json_cell(const Scene& scene, Cell cell) {
  const Problem& problem = scene.explanation.problem;
  const CellFacts& facts = scene.explanation.at(cell);
  if (!facts.open) return "null";
  const Score value =
      visit_sum(problem.sum, [&]<class T>(T) { return problem.score(value_at<T>(problem, cell)); });
  std::string json = concat(R"({"value":)", json_score(value), R"(,"own":)", json_score(facts.own),
                            face_fields(scene, cell));
  if (problem.starts.contains(cell)) json += R"(,"start":true)";
  if (problem.ends.contains(cell)) json += R"(,"end":true)";
  if (facts.reachable) json += R"(,"reachable":true)";
  if (facts.to_end) json += concat(R"(,"toEnd":)", json_score(*facts.to_end));
  if (facts.next) json += concat(R"(,"next":)", index_of(problem.grid, *facts.next));
  if (facts.group >= 0) json += concat(R"(,"group":)", facts.group);
  const auto json_way = [&](const Way& way) {
    return concat('[', index_of(problem.grid, way.to), ',', json_score(way.cost), ']');
  };
  return concat(json, R"(,"ways":)", json_list(facts.ways, json_way), '}');
}

std::string detail_fields(const Scene& scene) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  const auto index = [&](Cell cell) { return index_of(problem.grid, cell); };
  const auto json_portal = [&](const Portal& portal) {
    return concat('[', index(portal.from), ',', index(portal.to), ']');
  };
  std::string json = R"(,"cells":[)";
  all_cells(problem.grid).for_each([&](Cell cell) {
    json += concat(index(cell) > 0 ? ",\n" : "\n", json_cell(scene, cell));
  });
  return concat(json, R"(],"portals":)", json_list(problem.portals, json_portal), R"(,"route":)",
                explanation.best ? json_list(explanation.best->route, index) : "[]", R"(,"gains":)",
                json_list(explanation.gains, json_score));
}

std::string_view name_of(Method method) {
  if (method == Method::sweep) return "sweep";
  return method == Method::collect ? "collect" : "dijkstra";
}

std::string json_scene(const Scene& scene) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  std::string json = concat(R"({"title":)", json_string(escaped(scene.title)), R"(,"rows":)",
                            problem.grid.rows, R"(,"cols":)", problem.grid.cols, R"(,"goal":")",
                            problem.goal == Goal::max ? "max" : "min", R"(","method":")",
                            name_of(problem.method), R"(","sum":")", name_of(problem.sum), '"');
  if (!problem.counts_start) json += R"(,"freeStart":true)";
  if (scene.exercise) json += R"(,"exercise":true)";
  if (explanation.counts) json += concat(R"(,"counted":)", json_string(outcome_of(explanation)));
  if (explanation.best) json += concat(R"(,"score":)", json_score(explanation.best->score));
  if (!explanation.cells.empty() && !explanation.counts)
    return concat(json, detail_fields(scene), '}');
  return concat(json, R"(,"picture":)", json_string(render_svg(scene)), '}');
}

}  // namespace

std::string render_html(const Scene& scene) {
  constexpr std::string_view slot = "{{scene}}";
  std::string html = page;
  return html.replace(html.find(slot), slot.size(), json_scene(scene));
}

}  // namespace gridwalk::detail
