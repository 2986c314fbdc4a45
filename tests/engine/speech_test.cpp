// Forced alignment, against every labelling and against a plain Viterbi.
#include "support/speech.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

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
