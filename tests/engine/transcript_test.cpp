// The alignment of rough transcripts, against every choice of words and cuts.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/speech.hpp"
#include "support/storage.hpp"

namespace gridwalk::test {
namespace {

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

}  // namespace
}  // namespace gridwalk::test
