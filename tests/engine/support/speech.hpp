// Random input for the aligners of speech.
#pragma once

#include <algorithm>
#include <limits>

#include "support/checks.hpp"

namespace gridwalk::test {

using Labels = std::vector<std::int64_t>;

inline constexpr double forbidden = -std::numeric_limits<double>::infinity();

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
inline Speech random_speech(Random& random, int tokens, int spare, int classes, bool exact) {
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

/// Makes the frames favour a labelling that spells `spoken`, as a model's would.
inline void speak(Random& random, Speech& speech, const Labels& spoken) {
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
inline void for_speech_tunings(Random& random,
                               const std::function<void(const detail::Tuning&)>& check) {
  for_tunings(random, [&](detail::Tuning tuning) {
    if (tuning.block_cols > 0) {
      tuning.unpruned_tokens = 0;
      tuning.dense_frames = random.pick({1, 2, 5});
      tuning.checkpoint_bytes = random.pick({1.0, 2000.0, 1e9});
    }
    check(tuning);
  });
}

}  // namespace gridwalk::test
