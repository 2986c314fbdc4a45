#pragma once

#include "calls.hpp"
#include "front/request.hpp"

namespace gridwalk::python {

/// The library's rules for a preset and keywords, which the package has put into words.
Rules resolve(detail::Task task, nb::handle preset, const nb::dict& keywords,
              std::span<const Grid* const> files, std::span<const GridView> grids,
              bool is_georeferenced = false);

}  // namespace gridwalk::python
