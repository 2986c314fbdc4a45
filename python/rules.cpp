// Rules from a preset and keywords, through the library's table of them.
#include "rules.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "places.hpp"

namespace gridwalk::python {
namespace {

// nanobind's own conversion aborts where memory runs out.
template <class T>
std::vector<T> to_vector(nb::handle list) {
  std::vector<T> values;
  values.reserve(nb::len(list));
  for (const nb::handle item : list) values.push_back(nb::cast<T>(item));
  return values;
}

// In the form that `set_rule` takes.
nb::object cell_size_of(const Rules& rules) {
  if (rules.row_sizes.empty())
    return nb::cast(detail::concat(rules.cell_size.height, ',', rules.cell_size.width));
  std::vector<std::vector<double>> sides(2);
  for (const CellSize size : rules.row_sizes) {
    sides[0].push_back(size.height);
    sides[1].push_back(size.width);
  }
  return nb::cast(sides);
}

// The package gives a value in the command's words, or else as an array of cells, two lists (a
// window's columns, or the rows' heights and widths), or an item of heights.
void set_rule(detail::Request& request, std::string_view name, nb::handle value, Loans& loans) {
  detail::Settings& settings = request.settings;
  if (nb::isinstance<nb::str>(value)) {
    settings.set(name, nb::cast<std::string_view>(value));
  } else if (nb::isinstance<nb::tuple>(value)) {
    request.heights = loans.view(value);
    request.heights_file = nb::cast<const Grid*>(value[2]);
  } else if (name == "cell_size") {
    std::vector<CellSize> sizes;
    std::ranges::transform(to_vector<double>(value[0]), to_vector<double>(value[1]),
                           std::back_inserter(sizes),
                           [](double height, double width) { return CellSize{height, width}; });
    settings.set(name, [sizes](Rules& rules) {
      rules.cell_size = {};
      rules.row_sizes = sizes;
    });
  } else if (nb::isinstance<nb::list>(value)) {
    settings.set(name, [window = Window(to_vector<std::int64_t>(value[0]),
                                        to_vector<std::int64_t>(value[1]))](Rules& rules) {
      rules.window = window;
    });
  } else {
    settings.set(name,
                 [place = to_place(value), member = name == "start" ? &Rules::start : &Rules::end](
                     Rules& rules) { rules.*member = place; });
  }
}

}  // namespace

Rules resolve(detail::Task task, nb::handle preset, const nb::dict& keywords,
              std::span<const Grid* const> files, std::span<const GridView> grids,
              bool is_georeferenced) {
  detail::Request request{
      .caller = detail::Caller::python, .task = task, .is_georeferenced = is_georeferenced};
  if (!preset.is_none()) request.preset = nb::cast<std::string_view>(preset);
  if (!preset.is_none() && request.preset.empty()) Rules::preset("");  // which refuses it
  Loans loans;
  for (const auto [name, value] : keywords)
    set_rule(request, nb::cast<std::string_view>(name), value, loans);
  return resolve(request, files, grids);
}

void bind_rules(nb::module_& module) {
  nb::class_<Rules>(module, "Rules")
      .def_prop_ro("cell_size", cell_size_of)
      .def_ro("wrap", &Rules::wrap);
  nb::enum_<detail::Task>(module, "Task")
      .value("SOLVE", detail::Task::solve)
      .value("COUNT", detail::Task::count)
      .value("MAP", detail::Task::map)
      .value("RESTORE", detail::Task::restore);
  nb::dict forms;
  for (const detail::Rule& rule : detail::rule_table()) forms[nb::cast(rule.name)] = rule.form;
  module.attr("RULE_FORMS") = forms;
  module.def(
      "resolve",
      [](detail::Task task, nb::handle preset, const nb::dict& keywords, const nb::list& loaded,
         nb::handle batch, bool is_georeferenced) {
        Loans loans;
        std::vector<const Grid*> files;
        for (const nb::handle file : loaded) files.push_back(nb::cast<const Grid*>(file));
        return resolve(task, preset, keywords, files, loans.batch(batch), is_georeferenced);
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg() = false);
  module.def("is_triangular",
             [](std::string_view preset) { return Rules::preset(preset).triangular; });
}

}  // namespace gridwalk::python
