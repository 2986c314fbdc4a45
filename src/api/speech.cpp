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
    const std::int64_t label = state.kind == State::token ? targets[state.slot] : blank;
    alignment.scores.push_back(
        stored_value<double>(log_probs, cell_at(std::ssize(alignment.labels), label)));
    alignment.labels.push_back(label);
  }
  return alignment;
}

// For each of the tokens, with no frames where its word was left out.
std::vector<TokenSpan> spans_of(const StateRoute& route, const GridView& log_probs,
                                std::span<const std::int64_t> tokens) {
  std::vector<TokenSpan> spans(tokens.size());
  for (std::int64_t frame = 0; frame < std::ssize(route.states); ++frame) {
    const auto [slot, kind, begins_run] = route.states[frame];
    if (kind != State::token) continue;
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

WordAlignment align_words(const GridView& log_probs, std::span<const Segment> segments,
                          std::int64_t blank, double gap_cost, double cut_cost,
                          const Options& options, const Tuning& tuning) {
  if (std::isnan(gap_cost) || gap_cost < 0) fail("gap_cost must be 0 or more, not ", gap_cost);
  if (std::isnan(cut_cost) || cut_cost < 0) fail("cut_cost must be 0 or more, not ", cut_cost);
  check_log_probs(log_probs, blank);
  std::vector<std::int64_t> tokens;
  std::vector<Boundary> boundaries;
  for (std::size_t k = 0; k < segments.size(); ++k) {
    if (segments[k].empty()) fail("segment ", k, " is empty");
    for (std::size_t word = 0; word < segments[k].size(); ++word) {
      const std::vector<std::int64_t>& own = segments[k][word];
      const std::string name =
          concat(segments[k].size() > 1 ? concat("word ", word, " of ") : "", "segment ", k);
      if (own.empty()) fail(name, " is empty");
      check_tokens(own, blank, log_probs.cols, "token", " of " + name);
      boundaries.push_back({std::ssize(tokens), word > 0 ? cut_cost : 0, word > 0});
      tokens.insert(tokens.end(), own.begin(), own.end());
    }
  }
  boundaries.push_back({std::ssize(tokens), 0, false});
  Call call(options, tuning, static_cast<double>(work_of({log_probs, tokens})));
  const auto purpose = [&] { return concat("aligning ", log_probs.rows, " frames"); };
  const StateRoute best = allocating(purpose, 64 * static_cast<double>(log_probs.rows), [&] {
    Emissions emissions(log_probs, tokens, blank, gap_cost, options.threads, call.progress);
    return viterbi(std::move(emissions), tokens, boundaries, call.job, call.progress);
  });

  const std::vector<TokenSpan> spans = spans_of(best, log_probs, tokens);
  WordAlignment found{best.score, {}};
  auto next = spans.begin();
  for (const Segment& segment : segments) {
    auto& words = found.segments.emplace_back(segment.size());
    for (std::size_t word = 0; word < segment.size(); next += std::ssize(segment[word++])) {
      if (next->end > 0) words[word].emplace(next, next + std::ssize(segment[word]));
    }
  }
  return found;
}

}  // namespace detail

WordAlignment align_words(const GridView& log_probs, std::span<const Segment> segments,
                          std::int64_t blank, double gap_cost, double cut_cost,
                          const Options& options) {
  return detail::align_words(log_probs, segments, blank, gap_cost, cut_cost, options, {});
}

TranscriptAlignment align_transcript(const GridView& log_probs,
                                     std::span<const std::vector<std::int64_t>> segments,
                                     std::int64_t blank, double gap_cost, const Options& options) {
  std::vector<Segment> as_words;
  as_words.reserve(segments.size());
  for (const std::vector<std::int64_t>& tokens : segments) as_words.push_back({tokens});
  WordAlignment words = align_words(log_probs, as_words, blank, gap_cost, 0, options);
  TranscriptAlignment found{words.score, {}};
  for (auto& segment : words.segments) found.segments.push_back(std::move(segment[0]));
  return found;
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
