// Rules from a preset and keywords, through the library's table of them.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "calls.hpp"
#include "formats/defaults.hpp"
#include "model/words.hpp"
#include "places.hpp"

namespace gridwalk::python {
namespace {

using detail::concat;

// The package gives a value in the command's words, or else as an array of cells, a window's two
// lists of columns, or an item of heights.
void set_rule(detail::Settings& settings, std::string_view name, nb::handle value) {
  using Columns = std::vector<std::int64_t>;
  if (nb::isinstance<nb::str>(value)) {
    settings.set(name, nb::cast<std::string_view>(value));
  } else if (nb::isinstance<nb::tuple>(value)) {
    Loans loans;
    settings.set(name,
                 [heights = Heights(loans.view(value))](Rules& rules) { rules.heights = heights; });
  } else if (nb::isinstance<nb::list>(value)) {
    settings.set(name, [window = Window(nb::cast<Columns>(value[0]), nb::cast<Columns>(value[1]))](
                           Rules& rules) { rules.window = window; });
  } else {
    settings.set(name,
                 [place = to_place(value), member = name == "start" ? &Rules::start : &Rules::end](
                     Rules& rules) { rules.*member = place; });
  }
}

Rules make_rules(detail::Task task, const Grid* file, const nb::handle preset,
                 const nb::dict& keywords) {
  detail::Settings settings;
  for (const auto [name, value] : keywords)
    set_rule(settings, nb::cast<std::string_view>(name), value);
  const std::string name = preset.is_none() ? "" : nb::cast<std::string>(preset);
  if (!preset.is_none() && name.empty()) Rules::preset(name);  // which refuses it
  return rules_for(task, name, settings, file, as_keyword);
}

// An array's walls have a keyword, where a file's have a value.
std::string as_keyword_for_array(std::string_view flag) {
  return flag == "--nodata 0" ? "walls=~grid" : as_keyword(flag);
}

}  // namespace

std::string as_keyword(std::string_view flag) {
  flag.remove_prefix(2);
  if (flag.starts_with("tile ")) {
    std::string tiles;
    for (std::size_t end = 0; end != std::string_view::npos;
         flag.remove_prefix(std::min(end + 3, flag.size()))) {
      end = flag.find(" --tile ");
      std::string_view tile = flag.substr(0, end).substr(5);
      if (tile[0] == tile.back() && (tile[0] == '\'' || tile[0] == '"'))
        tile = tile.substr(1, tile.size() - 2);
      tiles += concat(tiles.empty() ? "" : ", ", detail::quote(tile));
    }
    return concat("tiles=[", tiles, ']');
  }
  if (flag.starts_with("no-")) return concat(flag.substr(3), "=False");
  if (const std::size_t space = flag.find(' '); space != std::string_view::npos)
    return concat(flag.substr(0, space), '=', detail::quote(flag.substr(space + 1)));
  if (flag == "tile" || flag == "portal") return concat(flag, "s=");
  std::string name(flag);
  std::ranges::replace(name, '-', '_');
  return concat(name, flag == "header" || flag == "labels" || flag == "strict" ? "=True" : "=");
}

void bind_rules(nb::module_& module) {
  nb::class_<Rules>(module, "Rules").def("__eq__", std::equal_to<Rules>());
  nb::enum_<detail::Task>(module, "Task")
      .value("SOLVE", detail::Task::solve)
      .value("COUNT", detail::Task::count)
      .value("MAP", detail::Task::map);
  nb::dict forms;
  for (const detail::Rule& rule : detail::rule_table()) forms[nb::cast(rule.name)] = rule.form;
  module.attr("RULE_FORMS") = forms;
  module.def("make_rules", make_rules, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  module.def("cell_size_of", [](const Grid& file) {
    const CellSize size = detail::facts_of(file).cell_size;
    return file.format == Format::asc ? concat(size.height, ',', size.width) : "";
  });
  module.def("is_triangular",
             [](std::string_view preset) { return Rules::preset(preset).triangular; });
  module.def("check_cells", [](nb::handle batch, const Rules& rules, bool boolean) {
    Loans loans;
    for (const GridView& grid : loans.batch(batch)) {
      detail::refuse_free_maze(grid, rules, as_keyword);
      if (boolean) detail::refuse_false_as_ground(grid, rules, as_keyword_for_array);
    }
  });
}

}  // namespace gridwalk::python
