// Forced alignment, against every labelling and against a plain Viterbi.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "support/checks.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

using Labels = std::vector<std::int64_t>;

constexpr double forbidden = -std::numeric_limits<double>::infinity();

struct Speech {
  Problem log_probs;  // only its cells count
  Labels targets;
  std::int64_t blank = 0;

  [[nodiscard]] double at(int frame, std::int64_t label) const {
    return std::get<double>(log_probs.values[log_probs.index({frame, static_cast<int>(label)})]);
  }

  [[nodiscard]] Alignment with_scores(const Labels& labels) const {
    Alignment alignment{labels, {}};
    for (int frame = 0; frame < std::ssize(labels); ++frame)
      alignment.scores.push_back(at(frame, labels[frame]));
    return alignment;
  }
};

/// `spare` is the frames beyond the least that the tokens need. Under `exact`, no sum rounds.
Speech random_speech(Random& random, int tokens, int spare, int classes, bool exact) {
  Speech speech{{}, {}, random.between(0, classes - 1)};
  int frames = spare;
  while (std::ssize(speech.targets) < tokens) {
    const std::int64_t label = (speech.blank + random.between(1, classes - 1)) % classes;
    frames += !speech.targets.empty() && speech.targets.back() == label ? 2 : 1;
    speech.targets.push_back(label);
  }
  speech.log_probs = filled({}, std::max(frames, 1), classes, 0.0);
  speech.log_probs.type =
      random.pick({Type::float32, Type::float64, exact ? Type::float16 : Type::float32});
  const int steps = random.pick({1, 2, 400});
  const int walls_per_mille = random.pick({0, 0, 2000 / (frames + 9)});
  for (Score& value : speech.log_probs.values) {
    value = exact ? random.between(-steps, 0) / 4.0
                  : double{static_cast<float>(random.fraction() * -9)};
    if (random.between(0, 999) < walls_per_mille) value = forbidden;
  }
  return speech;
}

Labels spelt_by(const Labels& labels, std::int64_t blank) {
  Labels spelt = labels;
  // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile a subrange
  spelt.erase(std::unique(spelt.begin(), spelt.end()), spelt.end());
  std::erase(spelt, blank);
  return spelt;
}

double sum_of(const Alignment& alignment) {
  double sum = 0;
  for (const double score : alignment.scores) sum += score;
  return sum;
}

double best_of_all_labellings(const Speech& speech) {
  double best = forbidden;
  Labels labels(speech.log_probs.rows);
  for (std::size_t digit = 0; digit < labels.size();) {
    if (spelt_by(labels, speech.blank) == speech.targets)
      best = std::max(best, sum_of(speech.with_scores(labels)));
    for (digit = 0; digit < labels.size() && ++labels[digit] == speech.log_probs.cols; ++digit)
      labels[digit] = 0;
  }
  return best;
}

std::optional<Alignment> plain_viterbi(const Speech& speech) {
  Labels states{speech.blank};
  for (const std::int64_t target : speech.targets)
    states.insert(states.end(), {target, speech.blank});
  const int count = static_cast<int>(states.size());
  const int frames = speech.log_probs.rows;
  std::vector totals(frames, std::vector(count, forbidden));
  std::vector before(frames, std::vector(count, 0));
  for (int state = 0; state < std::min(count, 2); ++state)
    totals[0][state] = speech.at(0, states[state]);
  for (int frame = 1; frame < frames; ++frame) {
    const std::vector<double>& last = totals[frame - 1];
    for (int state = 0; state < count; ++state) {
      int from = state;
      if (state >= 1 && last[state - 1] > last[from]) from = state - 1;
      if (state >= 2 && states[state] != states[state - 2] && last[state - 2] > last[from])
        from = state - 2;
      totals[frame][state] = last[from] + speech.at(frame, states[state]);
      before[frame][state] = from;
    }
  }
  int state =
      count > 1 && totals.back()[count - 2] >= totals.back()[count - 1] ? count - 2 : count - 1;
  if (std::isinf(totals.back()[state])) return std::nullopt;
  Labels labels(frames);
  for (int frame = frames - 1; frame >= 0; state = before[frame--][state])
    labels[frame] = states[state];
  return speech.with_scores(labels);
}

/// Makes the frames favour a labelling that spells `spoken`, as a model's would.
void speak(Random& random, Speech& speech, const Labels& spoken) {
  const int frames = speech.log_probs.rows;
  for (int frame = 0; frame < frames; ++frame) {
    const std::size_t state = frame * (2 * spoken.size() + 1) / frames;
    for (int label = 0; label < speech.log_probs.cols; ++label) {
      Score& value = speech.log_probs.values[speech.log_probs.index({frame, label})];
      const bool is_heard = label == (state % 2 == 0 ? speech.blank : spoken[state / 2]);
      value = is_heard && random.chance(98) ? random.pick({0.0, 0.0, -0.25})
                                            : std::max(std::get<double>(value), -8.0) - 4;
      if (speech.log_probs.type == Type::float32)
        value = double{static_cast<float>(std::get<double>(value))};
    }
  }
}

/// The tiny tuning prunes everything, and traces back through several levels of saved rows.
void for_speech_tunings(Random& random, const std::function<void(const detail::Tuning&)>& check) {
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) {
      tuning.unpruned_tokens = 0;
      tuning.dense_frames = random.pick({1, 2, 5});
      tuning.checkpoint_bytes = random.pick({1.0, 2000.0, 1e9});
    }
    check(tuning);
  });
}

/// Checks every instruction set against the plain Viterbi, and returns its answer.
std::optional<Alignment> check_everywhere(Random& random, const Speech& speech, int threads) {
  auto expected = plain_viterbi(speech);
  const Storage storage(speech.log_probs, random);
  const std::array utterances{Utterance{storage.view(), speech.targets}};
  for_speech_tunings(random, [&](const detail::Tuning& tuning) {
    EXPECT_TRUE(detail::forced_align(utterances, speech.blank, {.threads = threads}, tuning)[0] ==
                expected)
        << describe(speech.log_probs) << testing::PrintToString(speech.targets);
  });
  return expected;
}

bool check_long(Random& random, int most_tokens, int threads) {
  const int spare = random.pick({-1, 0, 1, 40, 300});
  Speech speech = random_speech(random, random.between(0, most_tokens), spare,
                                random.pick({2, 3, 30}), random.chance(50));
  if (random.chance(50)) speak(random, speech, speech.targets);
  return check_everywhere(random, speech, threads).has_value();
}

TEST(Speech, ShortOnesAgreeWithEveryLabelling) {
  for_seeds(60'000'000, 500, [](Random& random) {
    const Speech speech = random_speech(random, random.between(0, 3), random.between(-1, 2),
                                        random.between(2, 3), true);
    const std::optional<Alignment> best = check_everywhere(random, speech, 1);
    EXPECT_EQ(best ? sum_of(*best) : forbidden, best_of_all_labellings(speech));
    EXPECT_TRUE(!best || spelt_by(best->labels, speech.blank) == speech.targets);
    return best.has_value();
  });
}

TEST(Speech, LongerOnesAgreeWithAPlainViterbi) {
  for_seeds(61'000'000, 400,
            [](Random& random) { return check_long(random, random.pick({9, 60, 300}), 1); });
}

TEST(ThreadsSpeech, AgreesWithAPlainViterbi) {
  for_seeds(62'000'000, 20, [](Random& random) { return check_long(random, 200, 3); });
}

TEST(Speech, TiesPreferStayingAndTheLastToken) {
  const std::vector<float> zeros(12);
  const Labels targets{1, 2};
  EXPECT_EQ(forced_align({{Utterance{{zeros.data(), 4, 3}, targets}}})[0].value().labels,
            (Labels{1, 2, 2, 2}));
}

TEST(Speech, ClearSpeechLeavesFewStatesAndNoiseCostsLittleMore) {
  Random random(3);
  Speech speech = random_speech(random, 1000, 2500, 30, false);
  const auto slots_with = [&](std::int64_t unpruned_tokens) {
    const Storage storage(speech.log_probs);
    double slots = 0;
    detail::forced_align({{Utterance{storage.view(), speech.targets}}}, speech.blank, {},
                         {.unpruned_tokens = unpruned_tokens, .on_slots = [&](std::int64_t count) {
                            slots = static_cast<double>(count);
                          }});
    return slots;
  };
  EXPECT_LT(slots_with(0), 1.1 * slots_with(INT64_MAX));
  speak(random, speech, speech.targets);
  EXPECT_LT(slots_with(0), 0.25 * slots_with(INT64_MAX));
}

double gap_value(const Speech& speech, int frame, double gap_cost) {
  double best = speech.at(frame, speech.blank);
  for (int label = 0; label < speech.log_probs.cols; ++label)
    best = std::max(best, speech.at(frame, label) - gap_cost);
  return best;
}

struct Costs {
  double gap;
  double cut;
};

// Some neighbouring words of one segment.
struct WordRun {
  Labels tokens;
  double start_cost = 0;
  double end_cost = 0;
};

/// The best total if just these runs are spoken: a plain Viterbi, in which -1 is a gap.
double score_of_runs(const Speech& speech, const std::vector<WordRun>& runs, double gap_cost) {
  Labels states{-1};
  double cuts = 0;
  for (const WordRun& run : runs) {
    for (const std::int64_t token : run.tokens) states.insert(states.end(), {token, speech.blank});
    states.back() = -1;
    cuts += run.start_cost + run.end_cost;
  }
  std::vector<double> totals(states.size(), forbidden);
  totals[0] = 0;
  for (int frame = 0; frame < speech.log_probs.rows; ++frame) {
    for (auto state = std::ssize(states) - 1; state >= 0; --state) {
      double best = std::max(totals[state], state > 0 ? totals[state - 1] : forbidden);
      if (state % 2 == 1 && state > 1 &&
          (states[state - 1] < 0 || states[state] != states[state - 2]))
        best = std::max(best, totals[state - 2]);
      totals[state] = best + (states[state] < 0 ? gap_value(speech, frame, gap_cost)
                                                : speech.at(frame, states[state]));
    }
  }
  return std::max(totals.back(), runs.empty() ? forbidden : totals[states.size() - 2]) - cuts;
}

/// Each word is left out, begins a run, or goes on with the run before it. Calls
/// `visit(runs, which words are spoken)` for every such choice.
void for_each_choice(
    const std::vector<Segment>& segments, double cut_cost,
    const std::function<void(const std::vector<WordRun>&, const std::vector<bool>&)>& visit) {
  int choices = 1;
  for (const Segment& segment : segments) {
    for (std::size_t word = 0; word < segment.size(); ++word) choices *= word == 0 ? 2 : 3;
  }
  for (int choice = 0; choice < choices; ++choice) {
    std::vector<WordRun> runs;
    std::vector<bool> spoken;
    bool is_possible = true;
    int rest = choice;
    for (const Segment& segment : segments) {
      for (std::size_t word = 0; word < segment.size(); rest /= word++ == 0 ? 2 : 3) {
        const int fate = rest % (word == 0 ? 2 : 3);
        is_possible = is_possible && (fate < 2 || spoken.back());
        spoken.push_back(fate > 0);
        if (fate == 0 || !is_possible) continue;
        if (fate == 1) runs.push_back({.tokens = {}, .start_cost = word > 0 ? cut_cost : 0});
        runs.back().tokens.insert(runs.back().tokens.end(), segment[word].begin(),
                                  segment[word].end());
        runs.back().end_cost = word + 1 < segment.size() ? cut_cost : 0;
      }
    }
    if (is_possible) visit(runs, spoken);
  }
}

/// Checks that the spans spell their words, and adds up their frames and those between. Between two
/// neighbours, it takes the better of blanks and a cut.
double replay(const Speech& speech, const std::vector<Segment>& segments,
              const WordAlignment& found, Costs costs) {
  int frame = 0;
  const auto sum_to = [&](std::int64_t end, std::int64_t label) {
    double sum = 0;
    for (int at = frame; at < end; ++at)
      sum += label < 0 ? gap_value(speech, at, costs.gap) : speech.at(at, label);
    return sum;
  };
  double total = 0;
  for (std::size_t k = 0; k < segments.size(); ++k) {
    const auto& words = found.segments.at(k);
    for (std::size_t word = 0; word < segments[k].size(); ++word) {
      const std::vector<TokenSpan> spans = words.at(word).value_or(std::vector<TokenSpan>{});
      const bool follows = word > 0 && words[word - 1].has_value();
      if (word > 0 && follows == spans.empty()) total -= costs.cut;
      EXPECT_TRUE(!words[word] || spans.size() == segments[k][word].size());
      for (std::size_t i = 0; i < spans.size(); ++i) {
        const auto [token, start, end, score] = spans[i];
        EXPECT_TRUE(token == segments[k][word].at(i) && start >= frame && end > start);
        const std::int64_t before = i > 0     ? spans[i - 1].token
                                    : follows ? segments[k][word - 1].back()
                                              : -1;
        const double by_blanks =
            before == token && start == frame ? forbidden : sum_to(start, speech.blank);
        total += i > 0     ? by_blanks
                 : follows ? std::max(by_blanks, sum_to(start, -1) - 2 * costs.cut)
                           : sum_to(start, -1);
        frame = static_cast<int>(start);
        total += sum_to(end, token);
        EXPECT_EQ(score, sum_to(end, token) / static_cast<double>(end - start));
        frame = static_cast<int>(end);
      }
    }
  }
  return total + sum_to(speech.log_probs.rows, -1);
}

TEST(Transcript, AgreesWithTryingEveryChoiceOfWordsAndCuts) {
  for_seeds(63'000'000, 500, [](Random& random) {
    const bool exact = random.chance(70);
    Speech speech = random_speech(random, random.pick({0, 3, 9, 40}), random.pick({-2, 0, 9, 60}),
                                  random.pick({2, 3, 12}), exact);
    std::vector<Segment> segments;
    const int in_segment = random.pick({0, 60, 100});
    for (int words = 0; const std::int64_t token : speech.targets) {
      if (words == 0 || (words < 6 && random.chance(speech.targets.size() > 9 ? 14 : 50))) {
        if (words++ == 0 || !random.chance(in_segment)) segments.emplace_back();
        segments.back().emplace_back();
      }
      segments.back().back().push_back(token);
    }
    Labels said;
    for (const Segment& segment : segments) {
      for (const Labels& word : segment) {
        if (random.chance(70)) said.insert(said.end(), word.begin(), word.end());
        if (random.chance(30)) said.insert(said.end(), word.rbegin(), word.rend());
      }
    }
    if (random.chance(70)) speak(random, speech, said);
    const Costs costs{random.pick({0.0, 0.5, 2.0, 2.0, 50.0, -forbidden}),
                      random.pick({0.0, 0.0, 0.5, 3.0, 30.0, -forbidden})};
    const Storage storage(speech.log_probs, random);
    const WordAlignment found =
        align_words(storage.view(), segments, speech.blank, costs.gap, costs.cut);
    std::vector<bool> chosen;
    for (const auto& words : found.segments) {
      for (const auto& word : words) chosen.push_back(word.has_value());
    }

    // The best score and the fewest runs: of all choices, and of those with the words found.
    std::pair best(forbidden, 0);
    std::pair best_of_chosen = best;
    for_each_choice(segments, costs.cut,
                    [&](const std::vector<WordRun>& runs, const std::vector<bool>& spoken) {
                      const std::pair merit(score_of_runs(speech, runs, costs.gap),
                                            -static_cast<int>(runs.size()));
                      best = std::max(best, merit);
                      if (spoken == chosen) best_of_chosen = std::max(best_of_chosen, merit);
                    });
    for (const double score : {found.score, replay(speech, segments, found, costs)})
      EXPECT_TRUE(score == best.first || (!exact && std::abs(score - best.first) < 1e-9))
          << score << " is not " << best.first;
    EXPECT_TRUE(!exact || best_of_chosen == best);
    for_speech_tunings(random, [&](const detail::Tuning& tuning) {
      EXPECT_TRUE(detail::align_words(storage.view(), segments, speech.blank, costs.gap, costs.cut,
                                      {}, tuning) == found);
    });
    return std::ranges::count(chosen, true) > 0;
  });
}

TEST(Transcript, RunsMayTouchAndATieGoesToEarlierText) {
  const std::vector<double> values{-9, 0, -9, 0};
  const std::vector<Labels> segments{{1}, {1}, {1}};
  const GridView two_frames(values.data(), 2, 2);
  const auto spoken = [](const TranscriptAlignment& found) {
    std::string marks;
    for (const auto& spans : found.segments) marks += spans ? 'x' : '-';
    return marks;
  };
  EXPECT_EQ(spoken(align_transcript(two_frames, segments)), "x--");
  const std::vector<double> two_tokens{-9, 0, -9, -9, -9, 0};
  EXPECT_EQ(spoken(align_transcript({two_tokens.data(), 2, 3}, std::vector<Labels>{{1}, {2}})),
            "xx");
}

TEST(Speech, RefusesProbabilitiesButNotLogits) {
  const Labels targets{1};
  const auto refusals = [&](const std::vector<double>& values) {
    const GridView view(values.data(), 2, 2);
    return std::pair(error_from([&] { forced_align({{Utterance{view, targets}}}); }),
                     error_from([&] { align_transcript(view, std::vector<Labels>(1, targets)); }));
  };
  const auto [exact, rough] = refusals({0.1, 0.9, 0.5, 0.495});
  EXPECT_TRUE(mentions(exact, {"probabilities", "logarithms"}));
  EXPECT_TRUE(mentions(rough, {"probabilities", "logarithms"}));
  EXPECT_EQ(refusals({0.1, 0.9, 0.5, 3}), refusals({-1, 2, 0.5, 0.5}));
  EXPECT_EQ(refusals({0.1, 0.9, 0.5, 3}).first, std::nullopt);
}

TEST(Speech, NamesTheItemAtFault) {
  std::vector<float> values(15);
  values[13] = std::numeric_limits<float>::quiet_NaN();
  const auto refused = [&](const Labels& targets, std::int64_t blank = 0) {
    const GridView view(values.data(), 3, 5);
    return error_from(
        [&] { forced_align({{Utterance{view, {}}, Utterance{view, targets}}}, blank); });
  };
  EXPECT_EQ(refused({1, 2}), std::nullopt);
  EXPECT_TRUE(mentions(refused({3, 1}), {"item 1", "frame 2", "class 3", "NaN"}));
  EXPECT_TRUE(mentions(refused({1, 0}), {"item 1", "target 1", "blank"}));
  EXPECT_TRUE(mentions(refused({5}), {"item 1", "target 0 is 5", "0 to 4"}));
  EXPECT_TRUE(mentions(refused({1}, 5), {"item 0", "blank is 5"}));
}

TEST(Speech, ATotalThatOverflowsIsAnErrorAndNotNoRoute) {
  for (const double value : {-1e308, 1e308}) {
    const std::vector<double> values(6, value);
    const Labels targets{1};
    EXPECT_TRUE(
        mentions(error_from([&] { forced_align({{Utterance{{values.data(), 3, 2}, targets}}}); }),
                 {"overflows"}));
  }
}

TEST(Speech, MergesRunsAndDropsBlanks) {
  const Labels labels{2, 0, 0, 2, 0, 1};
  const std::vector<double> scores{9, 1, 2, 9, 3, 4};
  EXPECT_EQ(merge_tokens(labels, scores, 2),
            (std::vector<TokenSpan>{{0, 1, 3, 1.5}, {0, 4, 5, 3}, {1, 5, 6, 4}}));
}

}  // namespace
}  // namespace gridwalk::test
