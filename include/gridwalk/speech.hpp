// CTC alignment: when each token of a transcript is spoken.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/solve.hpp>
#include <optional>
#include <span>
#include <vector>

namespace gridwalk {

struct Utterance {
  /// A row for each frame, and a column for each class. -infinity forbids a class in a frame.
  GridView log_probs;
  std::span<const std::int64_t> targets;
};

/// For each frame, its class and that class's log-probability.
struct Alignment {
  std::vector<std::int64_t> labels;
  std::vector<double> scores;

  friend bool operator==(const Alignment&, const Alignment&) = default;
};

/// The likeliest labelling of each utterance that spells its targets, or nothing if there is none.
/// Sums are float64. An Error names the first item at fault.
std::vector<std::optional<Alignment>> forced_align(std::span<const Utterance> utterances,
                                                   std::int64_t blank = 0,
                                                   const Options& options = {});

struct TokenSpan {
  std::int64_t token = 0;
  std::int64_t start = 0;
  std::int64_t end = 0;  ///< One past the last frame.
  double score = 0;      ///< The mean over its frames.

  friend bool operator==(const TokenSpan&, const TokenSpan&) = default;
};

/// The runs of equal labels, without those of blanks.
std::vector<TokenSpan> merge_tokens(std::span<const std::int64_t> labels,
                                    std::span<const double> scores, std::int64_t blank = 0);

struct TranscriptAlignment {
  double score = 0;
  /// For each segment, a span for each of its tokens; nothing where it was not spoken.
  std::vector<std::optional<std::vector<TokenSpan>>> segments;

  friend bool operator==(const TranscriptAlignment&, const TranscriptAlignment&) = default;
};

/// `align_words`, where each segment is a single word.
TranscriptAlignment align_transcript(const GridView& log_probs,
                                     std::span<const std::vector<std::int64_t>> segments,
                                     std::int64_t blank = 0, double gap_cost = 2,
                                     const Options& options = {});

/// The tokens of each word of a sentence or a subtitle.
using Segment = std::vector<std::vector<std::int64_t>>;

struct WordAlignment {
  double score = 0;
  /// For each word of each segment, a span for each of its tokens; nothing where it was not spoken.
  std::vector<std::vector<std::optional<std::vector<TokenSpan>>>> segments;

  friend bool operator==(const WordAlignment&, const WordAlignment&) = default;
};

/// The best alignment over every choice of which words were spoken, in their order.
///
/// Spoken neighbours in one segment form a run, which is aligned as by CTC. A run pays `cut_cost`
/// if it starts after its segment's first word, and again if it stops before the last. Each frame
/// outside the runs is worth the larger of its blank's log-probability and its best class's less
/// `gap_cost`. On a tie, fewer runs are preferred, and then earlier text. Sums are float64.
WordAlignment align_words(const GridView& log_probs, std::span<const Segment> segments,
                          std::int64_t blank = 0, double gap_cost = 2, double cut_cost = 30,
                          const Options& options = {});

}  // namespace gridwalk
