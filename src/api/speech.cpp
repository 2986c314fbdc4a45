// CTC forced alignment, as a sweep over a speech model's emissions.
#include <gridwalk/speech.hpp>
#include <numeric>

#include "api/with_tuning.hpp"
#include "cells/emissions.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "solvers/many/dispatch.hpp"
#include "solvers/many/first_fault.hpp"

namespace gridwalk {
namespace detail {
namespace {

std::int64_t states_of(const Utterance& utterance) { return 2 * std::ssize(utterance.targets) + 1; }

// A route gains two states a frame at most, so it never reaches two corners of the grid.
Window reachable_states(std::int64_t frames, std::int64_t states) {
  Window window{std::vector<std::int64_t>(frames), std::vector<std::int64_t>(frames)};
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    window.first[frame] = states - 2 * (frames - frame);
    window.last[frame] = 2 * frame + 1;
  }
  return window;
}

// The cells that reachable_states keeps, roughly.
std::int64_t work_of(const Utterance& utterance) {
  const std::int64_t frames = std::clamp<std::int64_t>(
      utterance.log_probs.rows - std::ssize(utterance.targets), 1, max_side);
  return frames * std::min(states_of(utterance), max_side);
}

// Each frame a route stays, advances, or skips the blank between two different tokens.
Problem ctc_problem(const GridView& grid, const Utterance& utterance) {
  const std::int64_t last = grid.cols - 1;
  const std::int64_t one = std::min<std::int64_t>(last, 1);
  Problem problem = make_problem(
      grid, {.steps = {{1, 0}, {1, 1}, {1, 2}},
             .start = Place({cell_at(0, 0), cell_at(0, one)}),
             .end = Place({cell_at(grid.rows - 1, last - one), cell_at(grid.rows - 1, last)}),
             .window = reachable_states(grid.rows, grid.cols)});
  problem.gate = {.step = 2, .open = std::vector<std::uint8_t>(grid.cols)};
  for (std::size_t k = 1; k < utterance.targets.size(); ++k) {
    problem.gate.open[2 * k + 1] = utterance.targets[k] != utterance.targets[k - 1];
  }
  return problem;
}

std::optional<Alignment> align(const Utterance& utterance, std::int64_t blank, const Job& job,
                               Progress& progress) {
  const auto& [log_probs, targets] = utterance;
  if (log_probs.rows < 0 || log_probs.cols <= 0)
    fail("log_probs is ", log_probs.rows, " x ", log_probs.cols);
  if (log_probs.rows > 0 && !log_probs.data) fail("log_probs has no stored values");
  if (log_probs.walls.data) fail("log_probs takes no mask; -inf forbids a class in a frame");
  const Emissions emissions(log_probs, targets, blank, progress);
  if (log_probs.rows < std::ssize(targets)) return std::nullopt;
  Alignment alignment;
  if (log_probs.rows == 0) return alignment;
  const std::optional<Result> best =
      run_solver(ctc_problem(emissions.view(), utterance), job, progress);
  if (!best) return std::nullopt;
  alignment.labels.reserve(log_probs.rows);
  alignment.scores.reserve(log_probs.rows);
  for (const auto [frame, state] : best->route) {
    const std::int64_t label = state % 2 == 0 ? blank : targets[state / 2];
    alignment.labels.push_back(label);
    alignment.scores.push_back(stored_value<double>(log_probs, cell_at(frame, label)));
  }
  return alignment;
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
  allocating(purpose, 16 * frames + call.work / 10, [&] {
    share_out(call, cells, [&](std::int64_t item, const Job& job, Progress& progress) {
      fault.attempt(item,
                    [&] { alignments[item] = align(utterances[item], blank, job, progress); });
      progress.busy(cells_per_call);
    });
  });
  fault.rethrow();
  return alignments;
}

}  // namespace detail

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
