// Reads the files of `gridwalk dtw`, and the playground's two sequences.
#pragma once

#include "cells/sequence.hpp"
#include "front/grid_flags.hpp"

namespace gridwalk::front {

struct SequenceFlags {
  Metric metric = Metric::euclidean;
  std::optional<std::int64_t> time_axis = std::nullopt;
};

// Each of these stores into its argument, which must outlive it.
Flag metric_flag(SequenceFlags& flags);
Flag time_axis_flag(SequenceFlags& flags);

struct SequenceFile {
  std::string name;
  detail::Content content = detail::Content::sequence;
};

/// The sequences of one or two files.
std::vector<std::vector<detail::Sequence>> read_sequences(std::span<const SequenceFile> files,
                                                          LoadOptions options,
                                                          const SequenceFlags& flags,
                                                          std::function<void(double)> progress);

}  // namespace gridwalk::front
