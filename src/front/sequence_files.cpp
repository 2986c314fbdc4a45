#include "front/sequence_files.hpp"

#include "cells/stored.hpp"

namespace gridwalk::front {

using detail::Content;
using detail::Sequence;

Flag metric_flag(SequenceFlags& flags) {
  return {"--metric", "NAME", "euclidean (default), sqeuclidean, cityblock or cosine",
          [&](Word word) { flags.metric = detail::parse_metric(word); }};
}

Flag time_axis_flag(SequenceFlags& flags) {
  return {"--time-axis", "N", "time runs down a sequence's rows (0) or along them (1)",
          [&](Word word) { flags.time_axis = parse_count(word, 0, 1); }};
}

std::vector<std::vector<Sequence>> read_sequences(std::span<const SequenceFile> files,
                                                  LoadOptions options, const SequenceFlags& flags,
                                                  std::function<void(double)> progress) {
  options.rules.clear();
  detail::Reading reading = reading_with(std::move(progress));
  std::vector<Grid> grids;
  for (const SequenceFile& file : files) {
    reading.content = file.content;
    grids.push_back(
        read_file(file.name, [&] { return detail::load(file.name, options, reading); }));
  }
  // In a table a row is a frame, but arrays come in both layouts.
  if (!flags.time_axis &&
      std::ranges::count(grids, Format::npy, &Grid::format) == std::ssize(grids))
    check_time_axis(grids.front().views, grids.back().views, reading.caller);

  std::vector<std::vector<Sequence>> sets(files.size());
  for (std::size_t k = 0; k < files.size(); ++k) {
    const Grid grid = std::move(grids[k]);
    const bool many = files[k].content == Content::set;
    sets[k].reserve(grid.views.size());
    for (const GridView& view : grid.views) {
      sets[k].emplace_back(
          detail::oriented(view, {.transposed = flags.time_axis == 1 && view.cols > 1}),
          flags.metric,
          (many ? detail::concat("series ", sets[k].size(), " of ") : "") +
              display_name(files[k].name),
          many                                     ? Sequence::padding
          : files[k].content == Content::recording ? Sequence::gaps
                                                   : Sequence::refused);
    }
  }
  return sets;
}

}  // namespace gridwalk::front
