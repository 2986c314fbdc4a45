// Writes an explanation as JSON into the page under page/, which does all the drawing.
#include <cstdint>
#include <nlohmann/json.hpp>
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

using nlohmann::json;

// Scores go as strings, as a JSON number would round an integer beyond 2^53.
json describe(const Scene& scene, Cell cell) {
  const Problem& problem = scene.explanation.problem;
  const CellFacts& facts = scene.explanation.at(cell);
  if (!facts.open) return nullptr;
  const Score value =
      visit_sum(problem.sum, [&]<class T>(T) { return problem.score(value_at<T>(problem, cell)); });
  json out{{"value", to_string(value)}, {"own", to_string(facts.own)}, {"ways", json::array()}};
  if (!scene.suits.empty()) out["suit"] = concat(scene.suits[index_of(problem.grid, cell)]);
  if (has_tiles(problem.grid)) {
    const Tile& tile = tile_at(problem.grid, cell);
    out["symbol"] = escaped(tile.symbol);
    out["exits"] = json::array();
    for (const Step step : tile.exits) out["exits"].push_back({step.drow, step.dcol});
  }
  if (problem.starts.contains(cell)) out["start"] = true;
  if (problem.ends.contains(cell)) out["end"] = true;
  if (facts.reachable) out["reachable"] = true;
  if (facts.to_end) out["toEnd"] = to_string(*facts.to_end);
  if (facts.next) out["next"] = index_of(problem.grid, *facts.next);
  if (facts.from_start) out["fromStart"] = to_string(*facts.from_start);
  if (facts.previous) out["previous"] = index_of(problem.grid, *facts.previous);
  out["depth"] = facts.depth;
  if (const auto& counts = scene.explanation.counts) {
    out["count"] = count_of(scene.explanation, cell);
    out["fromStart"] = concat(counts->table[index_of(problem.grid, cell)].total);
  }
  if (facts.group >= 0) out["group"] = facts.group;
  for (const Way& way : facts.ways) {
    json entry{index_of(problem.grid, way.to), to_string(way.cost)};
    for (const Cell stop : way.via) entry.push_back(index_of(problem.grid, stop));
    out["ways"].push_back(entry);
  }
  return out;
}

void add_details(json& out, const Scene& scene) {
  const Explanation& explanation = scene.explanation;
  const GridView& grid = explanation.problem.grid;
  for (const char* list : {"cells", "portals", "route", "gains"}) out[list] = json::array();
  all_cells(grid).for_each([&](Cell cell) { out["cells"].push_back(describe(scene, cell)); });
  for (const Portal& portal : explanation.problem.portals)
    out["portals"].push_back({index_of(grid, portal.from), index_of(grid, portal.to)});
  for (const Cell cell : explanation.stops.cells) out["route"].push_back(index_of(grid, cell));
  for (const Score& gain : explanation.stops.costs) out["gains"].push_back(to_string(gain));
}

std::string_view name_of(Method method) {
  if (method == Method::sweep) return "sweep";
  return method == Method::collect ? "collect" : "dijkstra";
}

json describe(const Scene& scene, bool is_still) {
  const Explanation& explanation = scene.explanation;
  const Problem& problem = explanation.problem;
  json out{{"title", escaped(scene.title)},
           {"notes", scene.notes},
           {"rows", problem.grid.rows},
           {"cols", problem.grid.cols},
           {"goal", problem.goal() == Goal::max ? "max" : "min"},
           {"method", name_of(problem.method)},
           {"sum", name_of(problem.sum)}};
  if (problem.moves.has(Feature::free_start)) out["freeStart"] = true;
  if (!problem.moves.semiring.accumulates()) out["bottleneck"] = true;
  if (scene.exercise) out["exercise"] = true;
  if (problem.moves.has(Feature::turns)) out["turns"] = true;
  if (const auto& counts = explanation.counts) {
    out["counting"]["best"] = counts->counting.best;
    if (counts->counting.mod) out["counting"]["mod"] = concat(*counts->counting.mod);
  }
  if (explanation.counts || problem.moves.has(Feature::turns))
    out["outcome"] = outcome_of(explanation);
  if (explanation.best) out["score"] = to_string(explanation.best->score);
  if (!explanation.cells.empty() && !is_still) {
    add_details(out, scene);
  } else {
    out["picture"] = render_svg(scene);
  }
  return out;
}

}  // namespace

std::string render_json(const Scene& scene) { return describe(scene, false).dump(); }

std::string render_html(const Scene& scene) {
  // Counts and turns each have only one of the lessons, so a picture tells more.
  const bool is_still =
      scene.explanation.counts || scene.explanation.problem.moves.has(Feature::turns);
  constexpr std::string_view slot = "{{scene}}";
  // With no '<' in it, a string can neither close its script element nor open a comment.
  std::string script;
  for (const char byte : describe(scene, is_still).dump())
    byte == '<' ? script += "\\u003c" : script += byte;
  std::string html = page;
  return html.replace(html.find(slot), slot.size(), script);
}

}  // namespace gridwalk::detail
