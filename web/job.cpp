#include "job.hpp"

#include <algorithm>

namespace gridwalk::web {
namespace {

using detail::fail;
using front::Flag;
using front::FlagGroup;

// WebAssembly has 2 GB to work in, and the hungriest search takes some 70 bytes a cell.
constexpr std::int64_t most_cells = 25'000'000;

}  // namespace

std::vector<FlagGroup> job_flags(JobFlags& flags, Input input) {
  if (input == Input::sequences) {
    return {
        front::rule_flags(flags.grid),
        {"Distances",
         {front::metric_flag(flags.sequences), front::time_axis_flag(flags.sequences)}},
        {"Input", front::table_flags(flags.grid.load, "table or npy, instead of detecting it")}};
  }
  FlagGroup reading = front::input_flags(flags.grid);
  std::erase_if(reading.flags, [](const Flag& flag) { return flag.name == "--heights"; });
  return {front::rule_flags(flags.grid), front::count_flags(flags.counts), reading};
}

const Flag* find_flag(std::span<const FlagGroup> groups, std::string_view name) {
  for (const FlagGroup& group : groups) {
    const auto found = std::ranges::find(group.flags, name, &Flag::name);
    if (found != group.flags.end()) return &*found;
  }
  return nullptr;
}

void take_arguments(std::span<const FlagGroup> groups, const Arguments& arguments) {
  for (const auto& argument : arguments) {
    const Flag* const flag = find_flag(groups, argument.first);
    if (!flag) fail(detail::quote(argument.first), " is not a flag for this kind of input");
    front::naming(argument.first, [&] { flag->take(argument.second); });
  }
}

Job::Job(Input input, const Arguments& arguments) {
  if (input == Input::sequences) flags.grid.load.rules = "dtw";
  take_arguments(job_flags(flags, input), arguments);
  front::Words files;
  if (input != Input::heights) files.emplace_back("grid");
  if (input == Input::heights || input == Input::grid_and_heights) flags.grid.heights = "heights";
  front::add_bare_ground(flags.grid, files);
  front::check_flags(flags.grid);
  counting = flags.counts.counting();
  if (input == Input::sequences) {
    read_sequences();
  } else {
    grid = front::load_grid(files[0], flags.grid, flags.counts.task(), nullptr);
  }
  const GridView& view = front::one_view(grid, files[0]);
  if (view.rows * view.cols > most_cells) {
    fail("this is ", view.rows, " x ", view.cols, " cells, and the playground's limit is ",
         most_cells, "; the command takes more");
  }
}

void Job::read_sequences() {
  const std::array<front::SequenceFile, 2> files{{{"x"}, {"y"}}};
  sequences_ = front::read_sequences(files, flags.grid.load, flags.sequences, nullptr);
  grid.views = {pair_.emplace(sequences_[0][0], sequences_[1][0]).view()};
  grid.rules = front::rules_of(flags.grid);
}

}  // namespace gridwalk::web
