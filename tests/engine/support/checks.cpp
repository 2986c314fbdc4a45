#include "support/checks.hpp"

#include <algorithm>
#include <cctype>
#include <gridwalk/error.hpp>

#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

template <class T>
Problem from_rows(const Rules& rules, const std::vector<std::vector<T>>& rows) {
  Problem problem{.rows = static_cast<int>(rows.size()),
                  .cols = static_cast<int>(rows.front().size()),
                  .type = type_of<T>(),
                  .rules = rules};
  for (const std::vector<T>& row : rows) {
    problem.values.insert(problem.values.end(), row.begin(), row.end());
  }
  return problem;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string lowered(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

bool has_part(const std::string& message, const std::string& part) {
  const std::string text = lowered(' ' + message + ' ');
  const std::string sought = lowered(part);
  for (auto at = text.find(sought, 1); at != std::string::npos; at = text.find(sought, at + 1)) {
    const bool cut_before = is_digit(part.front()) && is_digit(text[at - 1]);
    const bool cut_after = is_digit(part.back()) && is_digit(text[at + part.size()]);
    if (!cut_before && !cut_after) {
      return true;
    }
  }
  return false;
}

}  // namespace

Problem integers(const Rules& rules, const std::vector<std::vector<std::int64_t>>& rows) {
  return from_rows(rules, rows);
}

Problem floats(const Rules& rules, const std::vector<std::vector<double>>& rows) {
  return from_rows(rules, rows);
}

Problem filled(const Rules& rules, int rows, int cols, const Score& value) {
  Problem problem{.rows = rows, .cols = cols, .rules = rules};
  problem.type = std::holds_alternative<double>(value) ? Type::float64 : Type::int64;
  problem.values.assign(problem.size(), value);
  return problem;
}

Problem marble_board(const std::vector<std::string>& rows) {
  Problem problem = filled(Rules::marbles(), static_cast<int>(rows.size()),
                           static_cast<int>(rows.front().size()), std::int64_t{0});
  Board board{.legend = {{"."}, {"U", {{-1, 0}}}, {"L", {{0, -1}}}},
              .tiles = std::vector<std::uint8_t>(problem.size())};
  for (const Cell cell : all_cells(problem)) {
    const char symbol = rows.at(cell.row).at(cell.col);
    if (is_digit(symbol)) {
      problem.values[problem.index(cell)] = std::int64_t{symbol - '0'};
    } else if (symbol == '#') {
      put_wall(problem, cell);
    } else {
      board.tiles[problem.index(cell)] = symbol == 'U' ? 1 : 2;
    }
  }
  problem.board = board;
  return problem;
}

void put_wall(Problem& problem, Cell cell) {
  problem.mask.resize(problem.size());
  problem.mask[problem.index(cell)] = 1;
}

std::optional<Result> solved(const Problem& problem, const Options& options,
                             const detail::Tuning& tuning) {
  return detail::solve(Storage(problem).view(), problem.rules, options, tuning);
}

std::string score_of(const Problem& problem, const detail::Tuning& tuning) {
  return describe(solved(problem, {.route = false}, tuning));
}

std::optional<std::string> error_from(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return std::nullopt;
}

std::optional<std::string> refusal(const Problem& problem, const Options& options,
                                   const detail::Tuning& tuning) {
  return error_from([&] { solved(problem, options, tuning); });
}

testing::AssertionResult mentions(const std::optional<std::string>& message,
                                  std::initializer_list<std::string> parts) {
  if (!message) {
    return testing::AssertionFailure() << "there was no error";
  }
  for (const std::string& part : parts) {
    if (!has_part(*message, part)) {
      return testing::AssertionFailure() << '"' << *message << "\" lacks \"" << part << '"';
    }
  }
  return testing::AssertionSuccess() << '"' << *message << '"';
}

void for_seeds(std::uint64_t first, int count, const std::function<bool(Random&)>& check) {
  int routes = 0;
  for (int done = 0; done < count; ++done) {
    const std::uint64_t seed = first + static_cast<std::uint64_t>(done);
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    EXPECT_NO_THROW(routes += check(random) ? 1 : 0);
    if (testing::Test::HasFailure()) {
      return;
    }
  }
  EXPECT_GT(routes, count / 3);
}

detail::Tuning tiny_partition(Random& random) {
  return {.block_cols = random.pick({16, 32}),
          .checkpoint_strips = random.between(1, 3),
          .checkpoint_blocks = random.between(1, 3),
          .span_checkpoints = random.between(1, 2),
          .panel_checkpoints = random.between(1, 3),
          .cells_per_thread = 1,
          .narrow_cols = random.pick({0, 0, 0, 1000})};
}

void for_tunings(Random& random, const std::function<void(const detail::Tuning&)>& check) {
  for (detail::Tuning tuning : {detail::Tuning{.cells_per_thread = 1}, tiny_partition(random)}) {
    for (const detail::Target target : detail::usable_targets()) {
      tuning.target = target;
      SCOPED_TRACE(describe({}, tuning));
      check(tuning);
    }
  }
}

}  // namespace gridwalk::test
