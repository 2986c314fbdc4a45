#include "front/request.hpp"

#include <algorithm>

#include "api/free_cells.hpp"
#include "base/message.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {
namespace {

// Arguments that mean nothing alone, or not for this task.
void check_arguments(const Request& request) {
  const Settings& settings = request.settings;
  const auto named = [&](const char* name) { return spell(request.caller, name); };
  if (settings.has("pace") && !request.heights) fail(named("pace"), " needs ", named("heights"));
  if (settings.has("facing") && !settings.has("turn_penalty"))
    fail(named("facing"), " needs ", named("turn_penalty"));
  if (!settings.has("start") && !settings.has("end")) return;
  const Rules given = settings.over(Rules::dtw());
  if (request.task == Task::map)
    fail("a map takes no start or end, as each query gives its own; leave out ", named("start"),
         " and ", named("end"));
  if (request.task == Task::normalised_search)
    fail("a normalised search goes from corner to corner, so it takes no start or end");
  if (request.task == Task::search && (given.start != Place::top || given.end != Place::bottom))
    fail("a search goes from the top row to the bottom one, so it takes no start or end");
}

// The rules that the settings go on top of.
Rules base_rules(const Request& request, const Grid* file) {
  Rules rules = !request.preset.empty() ? Rules::preset(request.preset)
                : file                  ? file->rules
                                        : Rules{};
  const bool is_default = request.preset.empty() && (!file || facts_of(*file).preset.empty());
  if (is_default && request.heights && !rules.geometric) rules = Rules::terrain();
  // Start and end tiles replace the places of any preset.
  if (file && file->rules.start.kind == Place::listed) rules.start = file->rules.start;
  if (file && file->rules.end.kind == Place::listed) rules.end = file->rules.end;
  if (!is_default) return rules;
  if (request.task == Task::count && rules.end == Place::by_goal) rules.end = Place::bottom_right;
  if (request.task == Task::map && !Orientations::one_way(rules.steps).empty() &&
      !request.settings.has("steps")) {
    fail("a map needs a preset or steps, or it would move only two ways; pass ",
         spell(request.caller, {"rules", "terrain"}), ", ",
         spell(request.caller, {"rules", "octile"}), " or ",
         spell(request.caller, {"steps", "four"}));
  }
  return rules;
}

// Nothing unless the grid or the heights come from an ESRI grid.
std::optional<Footprint> footprint_of(const Request& request, const Grid* file) {
  std::optional<Footprint> grid = file ? facts_of(*file).footprint : std::nullopt;
  if (!request.heights_file) return grid;
  const FileFacts& heights = facts_of(*request.heights_file);
  if (!grid || !heights.footprint) return grid ? grid : heights.footprint;
  check_heights(heights.footprint->rows, heights.footprint->cols, file->views[0]);
  if (!grid->coincides_with(*heights.footprint)) {
    const auto where = [](const Footprint& one) {
      return concat("the corner ", one.left, ' ', one.bottom, " and cells of ",
                    one.cell_size.height, " x ", one.cell_size.width);
    };
    fail("the heights and the grid lie in different places: ",
         heights.name.empty() ? "their file" : heights.name, " has ", where(*heights.footprint),
         ", but the grid has ", where(*grid));
  }
  if (!grid->degrees) grid->degrees = heights.footprint->degrees;
  return grid;
}

// For rules that have not been given a cell size.
void take_cell_size(Rules& rules, const Request& request, const std::optional<Footprint>& footprint,
                    bool has_grids) {
  const auto named = [&](Argument argument) { return spell(request.caller, argument); };
  footprint.value_or(Footprint{}).measure(rules);
  if (!rules.geometric) return;
  if (request.is_georeferenced)
    fail(
        "this array has a coordinate system, so a step's length depends on it; use "
        "gridwalk.raster, which measures the cells in metres, or pass ",
        named("cell_size"));
  if (has_grids && request.heights && !footprint)
    fail("heights need the size of a cell, in their own unit; pass ", named("cell_size"));
  if (footprint && !footprint->degrees && footprint->looks_like_degrees())
    fail("this grid could be in degrees, and no .prj file beside it says; ",
         request.caller == Caller::python ? "load it with " : "pass ", named({"degrees", "true"}),
         " to measure its cells in metres or ", named({"degrees", "false"}),
         " to keep its own unit, or pass ", named("cell_size"));
}

Rules rules_for(const Request& request, const Grid* file, bool has_grids) {
  const Settings& settings = request.settings;
  if (has_grids && !file && request.preset.empty() && !settings.has("goal") && !request.heights) {
    fail("an array needs a preset, such as \"dtw\", or ", spell(request.caller, {"goal", "min"}),
         " or ", spell(request.caller, {"goal", "max"}));
  }
  Rules rules = settings.over(base_rules(request, file));
  const std::optional<Footprint> footprint = footprint_of(request, file);
  if (file && facts_of(*file).said_to_be_in_degrees && !footprint)
    fail(spell(request.caller, {"degrees", "true"}),
         " is for an ESRI grid, whose header says where it lies, and this is not one");
  if (!settings.has("cell_size")) take_cell_size(rules, request, footprint, has_grids);
  if (!settings.has("wrap")) rules.wrap = footprint && footprint->wraps_under(rules);
  if (rules.geometric && rules.goal != Goal::min && !rules.bottleneck)
    fail("geometric costs need ", spell(request.caller, {"goal", "min"}));
  return rules;
}

}  // namespace

Rules resolve(const Request& request, std::span<const Grid* const> files,
              std::span<const GridView> grids) {
  check_arguments(request);
  Rules rules = rules_for(request, files.empty() ? nullptr : files[0], !grids.empty());
  for (const Grid* const file : files.subspan(files.empty() ? 0 : 1)) {
    if (rules_for(request, file, true) != rules)
      fail("the grids of a batch must share their rules; solve these one at a time");
  }
  for (const GridView& grid : grids) {
    const std::optional<GridView>& heights = request.heights;
    const bool may_fit = heights && request.task >= Task::pairs && heights->rows <= grid.rows &&
                         heights->cols <= grid.cols;
    if (heights && !may_fit) check_heights(heights->rows, heights->cols, grid);
  }
  if (request.task == Task::solve || request.task == Task::map)
    refuse_free_cells(grids, rules, request.caller);
  if (request.heights && !grids.empty()) rules.heights = *request.heights;
  return rules;
}

void check_time_axis(std::span<const GridView> xs, std::span<const GridView> ys, Caller caller) {
  if (xs.empty() && ys.empty()) return;
  const GridView& first = xs.empty() ? ys[0] : xs[0];
  const auto is_alike = [&](const GridView& other) {
    return other.rows == first.rows && other.cols == first.cols;
  };
  if (first.rows <= 0 || first.rows >= first.cols || !std::ranges::all_of(xs, is_alike) ||
      !std::ranges::all_of(ys, is_alike))
    return;
  fail("each sequence is ", first.rows, " x ", first.cols, ", which could be ", first.rows,
       " frames or ", first.cols, "; pass ", spell(caller, {"time_axis", "1"}),
       " for (features, time), as in librosa and aeon, or ", spell(caller, {"time_axis", "0"}));
}

}  // namespace gridwalk::detail
