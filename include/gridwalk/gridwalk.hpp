// gridwalk finds the provably best route through a grid. This header is the whole API.
#pragma once

#include <gridwalk/error.hpp>      // IWYU pragma: export
#include <gridwalk/games.hpp>      // IWYU pragma: export
#include <gridwalk/grid.hpp>       // IWYU pragma: export
#include <gridwalk/load.hpp>       // IWYU pragma: export
#include <gridwalk/map.hpp>        // IWYU pragma: export
#include <gridwalk/rules.hpp>      // IWYU pragma: export
#include <gridwalk/sequences.hpp>  // IWYU pragma: export
#include <gridwalk/solve.hpp>      // IWYU pragma: export
#include <gridwalk/speech.hpp>     // IWYU pragma: export
