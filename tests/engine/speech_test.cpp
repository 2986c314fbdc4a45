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

/// The best total if just these segments are spoken: a plain Viterbi, in which -1 is a gap.
double score_of_choice(const Speech& speech, const std::vector<Labels>& chosen, double gap_cost) {
  Labels states{-1};
  for (const Labels& segment : chosen) {
    for (const std::int64_t token : segment) states.insert(states.end(), {token, speech.blank});
    states.back() = -1;
  }
  std::vector<double> totals(states.size(), forbidden);
  totals[0] = 0;
  for (int frame = 0; frame < speech.log_probs.rows; ++frame) {
    for (auto state = std::ssize(states) - 1; state >= 0; --state) {
      double best = std::max(totals[state], state > 0 ? totals[state - 1] : forbidden);
      if (state % 2 == 1 && states[state - 1] >= 0 && states[state] != states[state - 2])
        best = std::max(best, totals[state - 2]);
      totals[state] = best + (states[state] < 0 ? gap_value(speech, frame, gap_cost)
                                                : speech.at(frame, states[state]));
    }
  }
  return std::max(totals.back(), chosen.empty() ? forbidden : totals[states.size() - 2]);
}

/// Checks that the spans spell their segments, and adds up their frames and those between.
double replay(const Speech& speech, const std::vector<Labels>& segments,
              const TranscriptAlignment& found, double gap_cost) {
  double total = 0;
  int frame = 0;
  for (std::size_t k = 0; k < segments.size(); ++k) {
    if (!found.segments.at(k)) continue;
    const std::vector<TokenSpan> spans = found.segments[k].value_or(std::vector<TokenSpan>{});
    EXPECT_EQ(spans.size(), segments[k].size());
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const auto [token, start, end, score] = spans[i];
      const bool needs_pause = frame > 0 && (i == 0 || spans[i - 1].token == token);
      EXPECT_TRUE(token == segments[k].at(i) && start >= frame + (needs_pause ? 1 : 0) &&
                  end > start);
      for (; frame < start; ++frame)
        total += i == 0 ? gap_value(speech, frame, gap_cost) : speech.at(frame, speech.blank);
      double sum = 0;
      for (; frame < end; ++frame) {
        total += speech.at(frame, token);
        sum += speech.at(frame, token);
      }
      EXPECT_EQ(score, sum / static_cast<double>(end - start));
    }
  }
  for (; frame < speech.log_probs.rows; ++frame) total += gap_value(speech, frame, gap_cost);
  return total;
}

TEST(Transcript, AgreesWithTryingEveryChoiceOfSegments) {
  for_seeds(63'000'000, 400, [](Random& random) {
    Speech speech = random_speech(random, random.pick({0, 3, 9, 50}), random.pick({-2, 0, 9, 90}),
                                  random.pick({2, 3, 12}), random.chance(60));
    std::vector<Labels> segments;
    for (const std::int64_t token : speech.targets) {
      if (segments.empty() ||
          (segments.size() < 6 && random.chance(speech.targets.size() > 9 ? 12 : 40)))
        segments.emplace_back();
      segments.back().push_back(token);
    }
    Labels spoken;
    for (const Labels& segment : segments) {
      if (random.chance(70)) spoken.insert(spoken.end(), segment.begin(), segment.end());
      if (random.chance(30)) spoken.insert(spoken.end(), segment.rbegin(), segment.rend());
    }
    if (random.chance(70)) speak(random, speech, spoken);
    const double gap_cost = random.pick({0.0, 0.5, 2.0, 2.0, 50.0, -forbidden});

    double best = forbidden;
    for (unsigned choice = 0; choice < 1U << segments.size(); ++choice) {
      std::vector<Labels> chosen;
      for (std::size_t k = 0; k < segments.size(); ++k) {
        if ((choice >> k & 1) != 0) chosen.push_back(segments[k]);
      }
      best = std::max(best, score_of_choice(speech, chosen, gap_cost));
    }
    const Storage storage(speech.log_probs, random);
    const TranscriptAlignment found =
        align_transcript(storage.view(), segments, speech.blank, gap_cost);
    EXPECT_EQ(found.score, best);
    EXPECT_EQ(replay(speech, segments, found, gap_cost), best);
    for_speech_tunings(random, [&](const detail::Tuning& tuning) {
      EXPECT_TRUE(detail::align_transcript(storage.view(), segments, speech.blank, gap_cost, {},
                                           tuning) == found);
    });
    return std::ranges::any_of(found.segments, [](const auto& spans) { return spans.has_value(); });
  });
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
