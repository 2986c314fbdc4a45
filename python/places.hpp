// Cells and places, in the forms that the package hands over.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include <gridwalk/rules.hpp>
#include <vector>

namespace gridwalk::python {

namespace nb = nanobind;

using Cells = nb::ndarray<const std::int32_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

inline std::vector<Cell> to_cells(const Cells& cells) {
  std::vector<Cell> listed(cells.shape(0));
  for (std::size_t k = 0; k < listed.size(); ++k) listed[k] = {cells(k, 0), cells(k, 1)};
  return listed;
}

inline Place to_place(nb::handle value) {
  if (nb::isinstance<nb::str>(value)) return parse_place(nb::cast<std::string_view>(value));
  return Place(to_cells(nb::cast<Cells>(value)));
}

}  // namespace gridwalk::python
