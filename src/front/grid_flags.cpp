#include "front/grid_flags.hpp"

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "base/target.hpp"
#include "formats/options.hpp"
#include "model/problem.hpp"
#include "model/words.hpp"

namespace gridwalk::front {
namespace {

template <class T>
auto choose(std::optional<T>& choice, T value, std::string_view opposite) {
  return [&choice, value, opposite](Word) {
    if (choice && *choice != value) detail::fail("cannot be used with ", opposite);
    choice = value;
  };
}

detail::Request request_of(const GridFlags& flags, detail::Task task) {
  detail::Request request{.task = task, .preset = flags.load.rules, .settings = flags.settings};
  if (!flags.heights.empty()) request.heights.emplace();
  return request;
}

Grid load_heights(const GridFlags& flags) {
  LoadOptions options;
  options.rules = "terrain";
  options.degrees = flags.load.degrees;
  // A value such as 0 or 255 may mark the gaps among costs, and yet be a true height.
  if (const auto value = flags.load.nodata;
      value && (std::isnan(*value) || *value <= -999 || *value >= 32767))
    options.nodata = value;
  std::tie(options.header, options.labels, options.decimal) =
      std::tie(flags.load.header, flags.load.labels, flags.load.decimal);
  return read_file(flags.heights,
                   [&] { return detail::load(flags.heights, options, reading_with(nullptr)); });
}

}  // namespace

void add_bare_ground(GridFlags& flags, Words& operands, std::size_t others) {
  flags.is_bare = !flags.heights.empty() && operands.size() == others;
  if (!flags.is_bare) return;
  operands.insert(operands.begin(), flags.heights);
  if (flags.load.rules.empty()) flags.load.rules = "terrain";
}

Rules rules_of(const GridFlags& flags, detail::Task task) {
  return resolve(request_of(flags, task));
}

FlagGroup rule_flags(GridFlags& flags) {
  FlagGroup group{"Rules",
                  {{"--rules", "NAME",
                    "a preset: cow-solitaire (default for cards), marbles\n"
                    "(boards), lattice (numbers), triangle, dtw, monotonic,\n"
                    "seam, terrain (asc) or octile (map); the flags below\nchange single rules",
                    [&](Word name) {
                      Rules::preset(name);
                      flags.load.rules = name;
                    }}}};
  for (const detail::Rule& rule : detail::rule_table()) {
    const auto used = std::make_shared<std::string_view>();  // which of the rule's flags
    for (const detail::RuleFlag& flag : rule.flags) {
      group.flags.push_back({flag.name, flag.value, flag.help, [&, used](Word words) {
                               if (!used->empty() && *used != flag.name)
                                 detail::fail("cannot be used with ", *used);
                               *used = flag.name;
                               flags.settings.set(rule.name,
                                                  flag.value.empty() ? flag.word : words);
                             }});
    }
  }
  return group;
}

std::vector<Flag> table_flags(LoadOptions& load, std::string_view format_help) {
  return {
      {"--format", "NAME", format_help,
       [&](Word word) { load.format = detail::parse_format(word); }},
      {"--header", "", "a size line or header row stands above the grid",
       choose(load.header, true, "--no-header")},
      {"--no-header", "", "the grid starts on the first line",
       choose(load.header, false, "--header")},
      {"--labels", "", "drop a table's first column", choose(load.labels, true, "--no-labels")},
      {"--no-labels", "", "read the first column as cells", choose(load.labels, false, "--labels")},
      {"--columns", "A,B",
       "keep these columns of a table, in this order: names,\nnumbers from 1, or ranges such as "
       "2-4",
       [&](Word words) {
         load.columns.clear();
         for (const auto word : detail::split_words(words, ',')) load.columns.emplace_back(word);
       }},
      {"--decimal", "MARK", "a table's decimal mark is a point or a comma",
       [&](Word word) { load.decimal = detail::parse_decimal_mark(word); }}};
}

Flag tile_flag(LoadOptions& load) {
  return {"--tile", "CHAR=WORD,...",
          "define a board character by a value, wall, start, end,\n"
          "a step (an extra exit) or only (no common steps)",
          [&](Word tile) { load.tiles.push_back(tile); }};
}

Flag nodata_flag(LoadOptions& load, std::string_view help) {
  return {"--nodata", "V", help,
          [&](Word word) { load.nodata = detail::parse_real(word, "the value"); }};
}

FlagGroup input_flags(GridFlags& flags) {
  LoadOptions& load = flags.load;
  std::vector<Flag> listed = table_flags(
      load, "cards, board, table, npy, asc (ESRI) or map (Moving\nAI), instead of detecting it");
  listed.insert(
      listed.end(),
      {tile_flag(load),
       {"--portal", "R,C:R,C", "add a one-way jump to a board",
        [&](Word word) { load.portals.push_back(detail::parse_portal(word)); }},
       nodata_flag(load, "in a file of numbers, read this one as a wall"),
       {"--heights", "FILE",
        "the ground's heights: a step then costs its time, and\nthe cells are factors; "
        "with no grid, they are all 1",
        [&](Word file) { flags.heights = file; }},
       {"--degrees", "",
        "an ESRI grid is in degrees: measure its cells in\nmetres (default: as its .prj file says)",
        choose(load.degrees, true, "--no-degrees")},
       {"--no-degrees", "", "an ESRI grid's header is in a unit of length",
        choose(load.degrees, false, "--degrees")},
       {"--strict", "", "accept only what the contest allows, sizes included",
        [&](Word) { load.strict = true; }}});
  return {"Input", listed};
}

std::optional<detail::Counting> CountFlags::counting() const {
  if (mod && !best) detail::fail("--mod needs --count-routes");
  return best ? std::optional(detail::Counting{*best, mod}) : std::nullopt;
}

FlagGroup count_flags(CountFlags& flags) {
  return {"Counting",
          {{"--count-routes", "WHICH",
            "the answer is the number of all routes, or of the\nbest ones; for one-way moves",
            [&](Word word) {
              if (word != "all" && word != "best")
                detail::fail(detail::quote(word), " is not all or best");
              flags.best = word == "best";
            }},
           {"--mod", "M", "give that number modulo M",
            [&](Word word) { flags.mod = parse_count(word, 1); }}}};
}

void check_flags(const GridFlags& flags, detail::Task task) {
  detail::default_target();
  detail::check_options(flags.load, detail::Caller::command);
  detail::Request request = request_of(flags, task);
  if (request.preset.empty()) {
    // The flags must suit some file's own rules: a map's, or two steps and the goal max.
    try {
      request.preset = "terrain";
      detail::compile(resolve(request));
      return;
    } catch (const Error&) {
      request.preset = "lattice";
    }
  }
  detail::compile(resolve(request));
}

detail::Reading reading_with(std::function<void(double)> progress) {
  return {.caller = detail::Caller::command, .most_copied = 0, .progress = std::move(progress)};
}

void apply_flags(Grid& grid, const std::string& file, const GridFlags& flags, detail::Task task) {
  detail::Request request = request_of(flags, task);
  Grid heights;
  if (request.heights) {
    request.heights_file = &(heights = flags.is_bare ? grid : load_heights(flags));
    request.heights = one_view(heights, flags.heights);
    if (flags.is_bare) {
      static constexpr double one = 1;
      GridView& ground = grid.views[0] =
          GridView(&one, request.heights->rows, request.heights->cols);
      ground.row_stride = ground.col_stride = 0;
    }
  }
  naming(display_name(file), [&] {
    grid.rules = resolve(request, std::array{&std::as_const(grid)}, grid.views);
    detail::compile(grid.rules);
  });
  if (grid.format != Format::asc)
    detail::facts_of(grid).placement = detail::facts_of(std::as_const(heights)).placement;
}

Grid load_grid(const std::string& file, const GridFlags& flags, detail::Task task,
               std::function<void(double)> progress) {
  const detail::Reading reading = reading_with(std::move(progress));
  Grid grid = read_file(file, [&] { return detail::load(file, flags.load, reading); });
  apply_flags(grid, file, flags, task);
  return grid;
}

std::vector<Grid> load_cases(const std::string& file, const GridFlags& flags, detail::Task task) {
  std::vector<Grid> grids = read_file(file, [&] {
    return read_cases(detail::read_bytes(file).content, flags.load, reading_with(nullptr),
                      detail::input_name(file));
  });
  for (Grid& grid : grids) apply_flags(grid, file, flags, task);
  return grids;
}

const GridView& one_view(const Grid& grid, const std::string& file) {
  if (grid.batch)
    detail::fail(display_name(file), ": expected one grid, but this is a batch of ",
                 grid.views.size());
  return grid.view();
}

}  // namespace gridwalk::front
