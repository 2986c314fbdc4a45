// gridwalk dtw X Y, and its --pairwise, --nearest and --search
#include <algorithm>
#include <cmath>

#include "answers.hpp"
#include "base/message.hpp"
#include "cells/pair.hpp"
#include "command.hpp"
#include "console.hpp"
#include "front/sequence_files.hpp"
#include "operands.hpp"
#include "pictures.hpp"
#include "solvers/many/sequences.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::Content;
using detail::fail;
using detail::Sequence;
using detail::SequenceSet;

constexpr std::string_view dtw_usage =
    "gridwalk dtw [FLAG...] X Y\n"
    "       gridwalk dtw --pairwise [FLAG...] XS [YS]\n"
    "       gridwalk dtw --nearest K [FLAG...] QUERIES [SERIES]\n"
    "       gridwalk dtw --search K [FLAG...] QUERY SERIES";

constexpr std::string_view dtw_about =
    "Warps one sequence onto another, under the dtw preset, and prints the score.\n"
    "A sequence is a table or an npy array: a column, a row, or a frame a row.\n"
    "Exit status: 0 solved, 1 no route or no match, 2 bad input or a failed write.";

constexpr std::string_view dtw_examples =
    "  gridwalk dtw a.csv b.csv --window 50 --route\n"
    "  gridwalk dtw first.npy second.npy --metric cosine -o warp.png\n"
    "  gridwalk dtw --pairwise train.tsv --labels --metric sqeuclidean\n"
    "  gridwalk dtw --nearest 3 test.tsv train.tsv --labels --window 15\n"
    "  gridwalk dtw --search 5 beat.csv recording.csv\n";

struct Request {
  GridFlags flags{.load = {.rules = "dtw"}};
  SequenceFlags sequences;
  bool pairwise = false;
  std::optional<std::int64_t> neighbours;
  std::optional<std::int64_t> matches;
  bool normalize = false;

  Style style;
  PictureFile picture;
  int threads = 0;

  [[nodiscard]] bool has_sets() const { return pairwise || neighbours; }
  [[nodiscard]] Content content(std::size_t file) const {
    return has_sets()             ? Content::set
           : matches && file == 1 ? Content::recording
                                  : Content::sequence;
  }
  [[nodiscard]] Rules rules() const { return rules_of(flags); }
  [[nodiscard]] Options options() const { return {style.route, threads, with_progress_bar}; }
};

Status warp(const Sequence& x, const Sequence& y, const Words& files, const Request& request) {
  const detail::PairSource pair(x, y);
  std::optional<Result> best;
  if (request.picture.render) {
    const detail::Explanation explanation =
        detail::explain(pair.view(), request.rules(), request.options());
    write_picture(request.picture, {explanation, {}, concat(files[0], " against ", files[1])},
                  files);
    best = explanation.best;
    if (best && !request.style.route) best->route.clear();
  } else {
    best = solve(pair.view(), request.rules(), request.options());
  }
  std::string buffer;
  put_answer(buffer, pair.view().rows, pair.view().cols, best, request.style);
  print(buffer);
  return best ? success : negative;
}

Status compare_all(SequenceSet xs, std::optional<SequenceSet> ys, const Request& request) {
  const std::vector<double> scores = detail::all_pairs(xs, ys, request.rules(), request.options());
  const std::size_t cols = ys.value_or(xs).size();
  std::string buffer;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    detail::append(buffer, scores[k]);
    buffer += (k + 1) % cols == 0 ? '\n' : ',';
    print_if_full(buffer);
  }
  print(buffer);
  return std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }) ? success
                                                                                        : negative;
}

Status find_nearest(SequenceSet queries, std::optional<SequenceSet> series,
                    const Request& request) {
  const std::int64_t k = request.neighbours.value_or(1);
  const std::vector<Neighbour> found =
      detail::nearest(queries, series, k, request.rules(), request.options());
  std::string buffer;
  for (std::int64_t at = 0; at < std::ssize(found); ++at) {
    buffer += concat(found[at].index, ' ', found[at].score, (at + 1) % k == 0 ? '\n' : ' ');
    print_if_full(buffer);
  }
  print(buffer);
  return std::ranges::count(found, Neighbour{}) == 0 ? success : negative;
}

Status search(const Sequence& query, const Sequence& series, const Request& request) {
  const std::vector<Result> matches =
      detail::search(query, series, {request.matches, std::nullopt, request.normalize},
                     request.rules(), request.options());
  std::string buffer;
  for (const auto& [score, route] : matches) {
    buffer += concat(to_string(score), ' ', route.front().col, ' ', route.back().col, '\n');
  }
  print(buffer);
  return matches.empty() ? negative : success;
}

void check_request(const Request& request, const Words& files) {
  Words jobs;
  if (request.pairwise) jobs.emplace_back("--pairwise");
  if (request.neighbours) jobs.emplace_back("--nearest");
  if (request.matches) jobs.emplace_back("--search");
  if (jobs.size() > 1) fail(jobs[0], " cannot be used with ", jobs[1]);
  if (request.flags.load.by_column && !request.has_sets())
    fail("--by-column needs --pairwise or --nearest");
  if (request.normalize && !request.matches) fail("--normalize needs --search");
  if (!jobs.empty() && (request.style.route || request.style.json || request.picture.render))
    fail("--route, --json and -o are for one pair, and not for ", jobs[0]);
  if (request.style.route) detail::refuse_soft(request.flags.settings.over({}), "--route");
  if (files.size() > 2 || files.size() < (request.has_sets() ? 1U : 2U)) {
    fail(request.pairwise     ? "--pairwise takes XS, or XS and YS"
         : request.neighbours ? "--nearest takes QUERIES, or QUERIES and SERIES"
                              : "dtw takes two files",
         " (see --help)");
  }
  if (std::ranges::count(files, "-") > 1) fail("only one of the files can be standard input");
  const std::optional<Format> format = request.flags.load.format;
  if (format && format != Format::table && format != Format::npy)
    fail("a sequence is a table or npy");
  check_flags(request.flags, !request.matches    ? detail::Task::pairs
                             : request.normalize ? detail::Task::normalised_search
                                                 : detail::Task::search);
}

}  // namespace

Status dtw_command(std::span<char* const> arguments) {
  Request request;
  const FlagGroup job{
      "Job",
      {metric_flag(request.sequences),
       {"--pairwise", "",
        "print a line of scores for each series of XS; a row of\n"
        "a table is a series, and may be padded with NaN",
        [&](Word) { request.pairwise = true; }},
       {"--nearest", "K",
        "print INDEX SCORE for each query's K nearest series,\nor other queries; both are read as "
        "for --pairwise",
        [&](Word word) { request.neighbours = parse_count(word, 1); }},
       {"--by-column", "", "for those two: a column of a table is a series",
        [&](Word) { request.flags.load.by_column = true; }},
       {"--search", "K", "print SCORE FIRST LAST for the K best matches that do\nnot overlap",
        [&](Word word) { request.matches = parse_count(word, 1); }},
       {"--normalize", "",
        "with --search: find the query's shape at any level and\nscale, among the stretches of its "
        "length",
        [&](Word) { request.normalize = true; }}}};
  FlagGroup rules = rule_flags(request.flags);
  rules.flags.front().help = "another preset than dtw; the flags below change\nsingle rules";
  FlagGroup input{"Input, for both files",
                  table_flags(request.flags.load, "table or npy, instead of detecting it")};
  input.flags.push_back(time_axis_flag(request.sequences));
  input.flags.push_back(nodata_flag(
      request.flags.load,
      "this number is a missing value: a gap in a search's\nseries, or the padding of a set"));
  FlagGroup output{"Output and work", style_flags(request.style)};
  output.flags.push_back(picture_flag(request.picture));
  output.flags.push_back(threads_flag(request.threads));
  const std::optional<Words> files =
      parse_arguments({dtw_usage, dtw_about, {job, rules, input, output}, dtw_examples}, arguments);
  if (!files) return success;
  check_request(request, *files);
  try {
    std::vector<SequenceFile> inputs;
    for (const std::string& file : *files) inputs.push_back({file, request.content(inputs.size())});
    const auto sets = read_sequences(inputs, request.flags.load, request.sequences, show_progress);
    hide_progress();
    const std::vector<Sequence>& xs = sets.front();
    const std::vector<Sequence>& ys = sets.back();
    if (request.has_sets()) {
      return (request.pairwise ? compare_all : find_nearest)(
          xs, sets.size() > 1 ? std::optional<SequenceSet>(ys) : std::nullopt, request);
    }
    return request.matches ? search(xs[0], ys[0], request) : warp(xs[0], ys[0], *files, request);
  } catch (const Error& error) {
    say(error.what());
    return failure;
  }
}

}  // namespace gridwalk::cli
