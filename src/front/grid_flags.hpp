// The flags that say how to read a grid and under which rules, for every interface that has flags.
#pragma once

#include <gridwalk/gridwalk.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "front/flag.hpp"
#include "front/naming.hpp"
#include "front/request.hpp"
#include "model/counting.hpp"

namespace gridwalk::front {

struct GridFlags {
  LoadOptions load;
  detail::Settings settings = {};
  std::string heights = {};  ///< Their file, if there is one.
  bool is_bare = false;      ///< That file stands for the grid too, which is then all 1.
};

struct CountFlags {
  std::optional<bool> best = {};
  std::optional<std::int64_t> mod = {};

  /// Nothing unless routes are to be counted. Throws on a modulus alone.
  [[nodiscard]] std::optional<detail::Counting> counting() const;
  [[nodiscard]] detail::Task task() const {
    return best ? detail::Task::count : detail::Task::solve;
  }
};

// Each of these stores into its argument, which must outlive it.
FlagGroup rule_flags(GridFlags& flags);
FlagGroup input_flags(GridFlags& flags);
std::vector<Flag> table_flags(LoadOptions& load,
                              std::string_view format_help);  ///< Of the input flags.
Flag tile_flag(LoadOptions& load);
Flag nodata_flag(LoadOptions& load, std::string_view help);
FlagGroup count_flags(CountFlags& flags);

/// The flags on top of their preset, where there is no file.
Rules rules_of(const GridFlags& flags, detail::Task task = detail::Task::solve);

/// Throws on what is wrong whatever the files hold, so that it is reported only once.
void check_flags(const GridFlags& flags, detail::Task task = detail::Task::solve);

/// An interface does not keep its input, so the file is memory-mapped.
detail::Reading reading_with(std::function<void(double)> progress);

/// Sets the flags on top of the rules of a grid that was read from this file.
void apply_flags(Grid& grid, const std::string& file, const GridFlags& flags, detail::Task task);

/// The file's grid, with the flags applied.
Grid load_grid(const std::string& file, const GridFlags& flags, detail::Task task,
               std::function<void(double)> progress);

/// The same for a file of several grids, each under its size.
std::vector<Grid> load_cases(const std::string& file, const GridFlags& flags, detail::Task task);

/// If there are heights, and only so many `others` among the operands, puts their file first as the
/// grid.
void add_bare_ground(GridFlags& flags, Words& operands, std::size_t others = 0);

/// The file's grid. Throws an Error that names the file if it holds a batch.
const GridView& one_view(const Grid& grid, const std::string& file);

}  // namespace gridwalk::front
