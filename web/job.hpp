// What the page asks about: the command's flags, and the files that they apply to.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cells/pair.hpp"
#include "front/sequence_files.hpp"

namespace gridwalk::web {

/// Each flag's name and value, in the order given. The value is empty if the flag takes none.
using Arguments = std::vector<std::pair<std::string, std::string>>;

/// Which of the files `grid`, `heights`, `x` and `y` the page has written.
enum class Input : std::uint8_t { grid, grid_and_heights, heights, sequences };

struct JobFlags {
  front::GridFlags grid;
  front::CountFlags counts;
  front::SequenceFlags sequences;
};

/// They store into `flags`, which must outlive them.
std::vector<front::FlagGroup> job_flags(JobFlags& flags, Input input);

/// Null if no group has it.
const front::Flag* find_flag(std::span<const front::FlagGroup> groups, std::string_view name);

/// Hands each flag its value. Throws Error on a bad one, or on a flag that no group has.
void take_arguments(std::span<const front::FlagGroup> groups, const Arguments& arguments);

/// The input, read as the command reads it.
class Job {
 public:
  Job(Input input, const Arguments& arguments);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  Grid grid;  ///< For sequences, that of their distances.
  std::optional<detail::Counting> counting;
  JobFlags flags;

 private:
  void read_sequences();

  std::vector<std::vector<detail::Sequence>> sequences_;
  std::optional<detail::PairSource> pair_;
};

}  // namespace gridwalk::web
