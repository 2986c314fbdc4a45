// From what a user has said to the rules that they mean. Where a default would answer another
// question than theirs, it is replaced or refused here, for every front.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <string_view>

#include "formats/reading.hpp"
#include "model/settings.hpp"

namespace gridwalk::detail {

enum class Task : std::uint8_t { solve, count, map };

std::string_view default_preset(Format format);

/// The preset that was asked for when the file was read, or else its format's. Tiles apart.
Rules default_rules(const Grid& file);

/// The settings on top of `preset`, or if that is empty on top of the file's own rules. `file` is
/// null for an array.
Rules rules_for(Task task, std::string_view preset, const Settings& settings, const Grid* file,
                Wording wording);

/// Throws if the lowest score is wanted on a maze whose tiles have been given no values.
void refuse_free_maze(const GridView& grid, const Rules& rules, Wording wording);

/// For cells that were booleans: throws if a False one would be ground that is free to cross.
void refuse_false_as_ground(const GridView& grid, const Rules& rules, Wording wording);

}  // namespace gridwalk::detail
