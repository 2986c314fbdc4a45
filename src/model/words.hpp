// The words for rules, shared by the fronts, the readers and the messages.
#pragma once

#include <gridwalk/grid.hpp>
#include <gridwalk/load.hpp>
#include <gridwalk/rules.hpp>
#include <gridwalk/sequences.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridwalk::detail {

inline constexpr std::string_view card_ranks = "A23456789TJQK";  ///< Worth 1 to 13.
inline constexpr std::string_view card_suits = "CDHS";

/// The pieces between separators, without the spaces around them.
std::vector<std::string_view> split_words(std::string_view text, char separator);

/// Two whole numbers around the separator, or nothing.
std::optional<Cell> number_pair(std::string_view word, char separator);

/// `what` names the number in the message.
double parse_real(std::string_view word, std::string_view what);
std::int64_t parse_count(std::string_view word, std::int64_t least = 0,
                         std::int64_t most = INT64_MAX);

Goal parse_goal(std::string_view word);
Precision parse_precision(std::string_view word);
Diagonals parse_diagonals(std::string_view word);
Step parse_facing(std::string_view word);
CellSize parse_cell_size(std::string_view words);  ///< H,W
Pace parse_pace(std::string_view words);           ///< A name, or SLOPE:PACE,...
Metric parse_metric(std::string_view word);
std::vector<double> parse_penalty(std::string_view words);  ///< P,...
Format parse_format(std::string_view word);
std::string_view format_name(Format format);
char parse_decimal_mark(std::string_view word);
Portal parse_portal(std::string_view word);     ///< R,C:R,C
std::string_view place_name(Place::Kind kind);  ///< Of a corner, an edge or `any`.
std::vector<std::string_view> preset_names();

}  // namespace gridwalk::detail
