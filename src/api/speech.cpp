#include <cmath>
#include <gridwalk/speech.hpp>
#include <numeric>

#include "api/with_tuning.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "solvers/call.hpp"
#include "solvers/ctc/viterbi.hpp"
#include "solvers/many/first_fault.hpp"

namespace gridwalk {
namespace detail {
namespace {

std::int64_t work_of(const Utterance& utterance) {
  return std::clamp<std::int64_t>(utterance.log_probs.rows, 1, max_side) *
         std::min<std::int64_t>(std::ssize(utterance.targets) + 1, max_side);
}

std::optional<Alignment> align(const Utterance& utterance, std::int64_t blank, const Job& job,
                               Progress& progress) {
  const auto& [log_probs, targets] = utterance;
  check_log_probs(log_probs, blank);
  check_tokens(targets, blank, log_probs.cols, "target");
  Emissions emissions(log_probs, targets, blank, std::nullopt, job.threads, progress);
  if (log_probs.rows < std::ssize(targets)) return std::nullopt;
  const StateRoute best = viterbi(std::move(emissions), targets, {}, job, progress);
  if (best.score == unreached) return std::nullopt;

  Alignment alignment;
  alignment.labels.reserve(log_probs.rows);
  alignment.scores.reserve(log_probs.rows);
  for (const State state : best.states) {
    const std::int64_t label = state.is_token ? targets[state.slot] : blank;
    alignment.scores.push_back(
        stored_value<double>(log_probs, cell_at(std::ssize(alignment.labels), label)));
    alignment.labels.push_back(label);
  }
  return alignment;
}

// For each of the tokens, with no frames where its segment was left out.
std::vector<TokenSpan> spans_of(const StateRoute& route, const GridView& log_probs,
                                std::span<const std::int64_t> tokens) {
  std::vector<TokenSpan> spans(tokens.size());
  for (std::int64_t frame = 0; frame < std::ssize(route.states); ++frame) {
    const auto [slot, is_token] = route.states[frame];
    if (!is_token) continue;
    TokenSpan& span = spans[slot];
    if (span.end == 0) span = {tokens[slot], frame, frame, 0};
    ++span.end;
    span.score += stored_value<double>(log_probs, cell_at(frame, span.token));
  }
  for (TokenSpan& span : spans)
    span.score /= static_cast<double>(std::max<std::int64_t>(span.end - span.start, 1));
  return spans;
}

}  // namespace

std::vector<std::optional<Alignment>> forced_align(std::span<const Utterance> utterances,
                                                   std::int64_t blank, const Options& options,
                                                   const Tuning& tuning) {
  std::vector<std::int64_t> cells(utterances.size());
  std::ranges::transform(utterances, cells.begin(), work_of);
  Call call(options, tuning, std::accumulate(cells.begin(), cells.end(), 0.0));
  call.job.route = true;
  FirstFault fault;
  fault.watch(call.shared);
  std::vector<std::optional<Alignment>> alignments(utterances.size());
  double frames = 0;
  for (const Utterance& utterance : utterances)
    frames += static_cast<double>(utterance.log_probs.rows);
  const auto purpose = [&] { return concat("aligning ", frames, " frames"); };
  allocating(purpose, 64 * frames, [&] {
    share_out(call, cells, [&](std::int64_t item, const Job& job, Progress& progress) {
      fault.attempt(item,
                    [&] { alignments[item] = align(utterances[item], blank, job, progress); });
      progress.busy(cells_per_call);
    });
  });
  fault.rethrow();
  return alignments;
}

TranscriptAlignment align_transcript(const GridView& log_probs,
                                     std::span<const std::vector<std::int64_t>> segments,
                                     std::int64_t blank, double gap_cost, const Options& options,
                                     const Tuning& tuning) {
  if (std::isnan(gap_cost) || gap_cost < 0) fail("gap_cost must be 0 or more, not ", gap_cost);
  check_log_probs(log_probs, blank);
  std::vector<std::int64_t> tokens;
  std::vector<std::int64_t> gaps{0};
  for (const std::vector<std::int64_t>& segment : segments) {
    if (segment.empty()) fail("segment ", gaps.size() - 1, " is empty");
    check_tokens(segment, blank, log_probs.cols, "token", concat(" of segment ", gaps.size() - 1));
    tokens.insert(tokens.end(), segment.begin(), segment.end());
    gaps.push_back(std::ssize(tokens));
  }
  Call call(options, tuning, static_cast<double>(work_of({log_probs, tokens})));
  const auto purpose = [&] { return concat("aligning ", log_probs.rows, " frames"); };
  const StateRoute best = allocating(purpose, 64 * static_cast<double>(log_probs.rows), [&] {
    Emissions emissions(log_probs, tokens, blank, gap_cost, options.threads, call.progress);
    return viterbi(std::move(emissions), tokens, gaps, call.job, call.progress);
  });

  const std::vector<TokenSpan> spans = spans_of(best, log_probs, tokens);
  TranscriptAlignment found{best.score, {segments.size(), std::nullopt}};
  for (std::size_t k = 0; k < segments.size(); ++k) {
    if (spans[gaps[k]].end > 0)
      found.segments[k].emplace(spans.begin() + gaps[k], spans.begin() + gaps[k + 1]);
  }
  return found;
}

}  // namespace detail

TranscriptAlignment align_transcript(const GridView& log_probs,
                                     std::span<const std::vector<std::int64_t>> segments,
                                     std::int64_t blank, double gap_cost, const Options& options) {
  return detail::align_transcript(log_probs, segments, blank, gap_cost, options, {});
}

std::vector<std::optional<Alignment>> forced_align(std::span<const Utterance> utterances,
                                                   std::int64_t blank, const Options& options) {
  return detail::forced_align(utterances, blank, options, {});
}

std::vector<TokenSpan> merge_tokens(std::span<const std::int64_t> labels,
                                    std::span<const double> scores, std::int64_t blank) {
  if (labels.size() != scores.size()) {
    detail::fail("there are ", labels.size(), " labels, but ", scores.size(), " scores");
  }
  std::vector<TokenSpan> spans;
  for (std::int64_t start = 0, end = 0; start < std::ssize(labels); start = end) {
    double sum = 0;
    for (; end < std::ssize(labels) && labels[end] == labels[start]; ++end) sum += scores[end];
    if (labels[start] != blank)
      spans.push_back({labels[start], start, end, sum / static_cast<double>(end - start)});
  }
  return spans;
}

}  // namespace gridwalk
