#include "front/sequence_files.hpp"

#include <algorithm>

#include "cells/stored.hpp"
#include "formats/columns.hpp"

namespace gridwalk::front {

using detail::Content;
using detail::Sequence;

namespace {

// `--labels` and `--columns` are not for a bare row or column, unless every file is one.
std::vector<Grid> read_files(std::span<const SequenceFile> files, const LoadOptions& options,
                             detail::Reading reading) {
  reading.spares_bare =
      files[0].content != Content::set && (options.labels == true || !options.columns.empty());
  std::vector<detail::Bytes> bytes;
  const auto read = [&](std::size_t k) {
    reading.content = files[k].content;
    return read_file(files[k].name, [&] {
      if (k == bytes.size())
        bytes.push_back(detail::read_bytes(files[k].name, reading.most_copied));
      return read_grid(bytes[k], options, reading, detail::input_name(files[k].name));
    });
  };
  std::vector<Grid> grids(files.size());
  for (std::size_t k = 0; k < files.size(); ++k) grids[k] = read(k);
  if (std::exchange(reading.spares_bare, false) &&
      std::ranges::all_of(grids, [](const Grid& grid) { return detail::facts_of(grid).is_bare; })) {
    for (std::size_t k = 0; k < files.size(); ++k) grids[k] = read(k);
  }
  return grids;
}

// If the two headers hold the same names in another order, puts the second's columns in the
// first's order.
void match_by_name(const Grid& first, Grid& second, const SequenceFile& file) {
  const auto folded = [](const Grid& grid) {
    std::vector<std::pair<std::string, std::size_t>> names;
    for (std::string name : detail::facts_of(grid).names) {
      std::ranges::transform(name, name.begin(), detail::to_upper);
      names.emplace_back(std::move(name), names.size());
    }
    std::ranges::sort(names);
    return names;
  };
  const auto wanted = folded(first);
  const auto given = folded(second);
  if (wanted == given || !std::ranges::equal(wanted, given, [](const auto& a, const auto& b) {
        return a.first == b.first;
      }))
    return;
  std::vector<std::string> columns(wanted.size());
  for (std::size_t k = 0; k < wanted.size(); ++k)
    columns[wanted[k].second] = std::to_string(given[k].second + 1);
  // A series of a set was a row of its file, and is now viewed as a column.
  const detail::Orientation as_saved{.transposed = file.content == Content::set};
  for (GridView& view : second.views) {
    view = oriented(view, as_saved);
    if (view.cols != std::ssize(columns))
      detail::fail(display_name(file.name),
                   ": its header has the other file's names in another order; choose one order "
                   "with --columns");
  }
  detail::keep_columns(file.name, columns, second);
  for (GridView& view : second.views) view = oriented(view, as_saved);
}

}  // namespace

Flag metric_flag(SequenceFlags& flags) {
  return {"--metric", "NAME", "euclidean (default), sqeuclidean, cityblock, cosine,\nmsm or twe",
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
  reading.time_along_rows = flags.time_axis == 1;
  std::vector<Grid> grids = read_files(files, options, reading);
  if (!options.by_column && !reading.time_along_rows)
    match_by_name(grids.front(), grids.back(), files.back());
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
