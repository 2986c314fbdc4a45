// The binding of CTC alignment.
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "calls.hpp"

namespace gridwalk::python {
namespace {

template <class T, std::size_t Axes>
using Packed = nb::ndarray<T, nb::ndim<Axes>, nb::c_contig, nb::device::cpu>;
using Lengths = Packed<const std::int64_t, 1>;

// Fills each item's row of `labels` and `scores` up to its length. The package has checked the
// shapes. Returns the first item that has no alignment, or -1.
std::int64_t align_into(nb::handle stack, const Packed<const std::int64_t, 2>& targets,
                        const Lengths& frames, const Lengths& tokens, std::int64_t blank,
                        int threads, const Packed<std::int64_t, 2>& labels,
                        const Packed<double, 2>& scores, nb::handle progress) {
  Loans loans;
  std::vector<Utterance> utterances;
  for (GridView log_probs : loans.batch(stack)) {
    const std::size_t item = utterances.size();
    log_probs.rows = frames(item);
    utterances.push_back(
        {log_probs, std::span(targets.data() + item * targets.shape(1), tokens(item))});
  }
  const auto alignments = unlocked(
      [&] { return forced_align(utterances, blank, make_options(true, threads, progress)); });
  for (std::size_t item = 0; item < alignments.size(); ++item) {
    if (!alignments[item]) return static_cast<std::int64_t>(item);
    std::ranges::copy(alignments[item]->labels, labels.data() + item * labels.shape(1));
    std::ranges::copy(alignments[item]->scores, scores.data() + item * scores.shape(1));
  }
  return -1;
}

nb::list to_tuples(const std::vector<TokenSpan>& spans) {
  nb::list tuples;
  for (const auto& [token, start, end, score] : spans)
    tuples.append(nb::make_tuple(token, start, end, score));
  return tuples;
}

nb::list merge(const Packed<const std::int64_t, 1>& labels, const Packed<const double, 1>& scores,
               std::int64_t blank) {
  return to_tuples(
      merge_tokens({labels.data(), labels.size()}, {scores.data(), scores.size()}, blank));
}

nb::tuple align_segments(nb::handle item, const std::vector<Segment>& segments, std::int64_t blank,
                         double gap_cost, double cut_cost, int threads, nb::handle progress) {
  Loans loans;
  const GridView log_probs = loans.view(item);
  const WordAlignment found = unlocked([&] {
    return align_words(log_probs, segments, blank, gap_cost, cut_cost,
                       make_options(true, threads, progress));
  });
  nb::list spans;
  for (const auto& segment : found.segments) {
    nb::list words;
    for (const auto& word : segment) words.append(word ? nb::object(to_tuples(*word)) : nb::none());
    spans.append(words);
  }
  return nb::make_tuple(found.score, spans);
}

}  // namespace

void bind_speech(nb::module_& module) {
  module.def("forced_align", align_into);
  module.def("align_words", align_segments);
  module.def("merge_tokens", merge);
}

}  // namespace gridwalk::python
