// The stagers of stored grids. Each grid is the original one, and its cells outlive the stager.
#pragma once

#include <gridwalk/grid.hpp>
#include <memory>

#include "cells/staging.hpp"

namespace gridwalk::detail {

template <class T>
std::unique_ptr<RowStager<T>> stored_row_stager(const GridView& grid, const Staging<T>& staging);

template <class T>
std::unique_ptr<FrontStager<T>> stored_front_stager(const GridView& grid,
                                                    const Staging<T>& staging);

template <class T>
bool stored_loads_with_vectors(const GridView& grid, const Staging<T>& staging);

}  // namespace gridwalk::detail
