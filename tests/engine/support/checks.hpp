// What the tests share: small problems written by hand, seeded loops, and checks of errors.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "api/with_tuning.hpp"
#include "reference/problem.hpp"
#include "support/describe.hpp"
#include "support/random.hpp"

namespace gridwalk::test {

Problem integers(const Rules& rules, const std::vector<std::vector<std::int64_t>>& rows);
Problem floats(const Rules& rules, const std::vector<std::vector<double>>& rows);
/// An int64 or float64 grid with `value` in every cell.
Problem filled(const Rules& rules, int rows, int cols, const Score& value);
/// From rows of digits, `#`, `U` and `L`.
Problem marble_board(const std::vector<std::string>& rows);
void put_wall(Problem& problem, Cell cell);

/// The engine's answer, on the problem stored in C order.
std::optional<Result> solved(const Problem& problem, const Options& options = {},
                             const detail::Tuning& tuning = {});
/// The text of that answer without its route, such as "69", "6.5f" or "none".
std::string score_of(const Problem& problem, const detail::Tuning& tuning = {});

/// The message of the Error that `work` throws, if it throws one.
std::optional<std::string> error_from(const std::function<void()>& work);
std::optional<std::string> refusal(const Problem& problem, const Options& options = {},
                                   const detail::Tuning& tuning = {});

/// Whether there is a message and it has each part, in any letter case. A number must be whole:
/// "1,2" is not in "11,25".
testing::AssertionResult mentions(const std::optional<std::string>& message,
                                  std::initializer_list<std::string> parts);

/// Runs `check` on `count` seeds from `first` on, up to the first that fails, which it names.
/// `check` says whether its case had a route, and too few routes fail the test: "no route" is an
/// easy answer to agree on.
void for_seeds(std::uint64_t first, int count, const std::function<bool(Random&)>& check);

/// Blocks, checkpoints, panels and spans so small that a small grid has many of each. The narrow
/// kernel takes either no grid or nearly all.
detail::Tuning tiny_partition(Random& random);

/// Calls `check` on every instruction set, with the default tuning and with a tiny one.
void for_tunings(Random& random, const std::function<void(const detail::Tuning&)>& check);

}  // namespace gridwalk::test
