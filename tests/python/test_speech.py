"""`forced_align` and `merge_tokens` on arrays. The engine's own tests check the alignments."""

import pickle

import gridwalk
import numpy as np
import pytest


def emissions(*shape):
    return -np.random.default_rng(shape).random(shape)


def test_a_batch_equals_its_items_and_never_reads_the_padding():
    log_probs, frames, tokens = emissions(4, 90, 30), [90, 41, 5, 0], [20, 13, 0, 0]
    targets = np.random.default_rng(1).integers(0, 7, (4, 20), dtype=np.int32)
    for item in range(4):
        log_probs[item, frames[item] :], targets[item, tokens[item] :] = np.nan, -1
    labels, scores = gridwalk.forced_align(log_probs, targets, frames, tokens, blank=29)
    assert (labels.dtype, scores.dtype) == (np.int32, np.float64)
    for item, (length, count) in enumerate(zip(frames, tokens, strict=True)):
        one = log_probs[item : item + 1, :length], targets[item : item + 1, :count]
        alone, _ = gridwalk.forced_align(*one, blank=29)
        assert labels[item].tolist() == alone[0].tolist() + [29] * (90 - length)
        chosen = log_probs[item, np.arange(length), alone[0]]
        assert scores[item].tolist() == chosen.tolist() + [0] * (90 - length)
        spans = gridwalk.merge_tokens(labels[item], scores[item], blank=29)
        assert [span.token for span in spans] == targets[item, :count].tolist()


@pytest.mark.parametrize("classes", [30, 50_000])
def test_strided_half_precision_is_summed_as_float32(classes):
    log_probs = emissions(classes, 2, 120).astype(np.float16).transpose(1, 2, 0)[:, ::-2]
    targets = np.random.default_rng(2).integers(1, classes, (2, 20))
    labels, scores = gridwalk.forced_align(log_probs, targets)
    wide = gridwalk.forced_align(np.ascontiguousarray(log_probs, np.float32), targets)
    assert np.array_equal(labels, wide[0])
    assert np.array_equal(scores, wide[1])
    assert scores.dtype == np.float16


def test_no_tokens_mean_all_blank_and_an_empty_batch_nothing():
    assert gridwalk.forced_align(emissions(1, 3, 4), [[]], blank=2)[0].tolist() == [[2, 2, 2]]
    assert gridwalk.forced_align(np.ones((0, 3, 4)), np.ones((0, 2), int))[0].shape == (0, 3)


def test_a_blank_too_large_for_the_targets_type_is_not_wrapped():
    labels, _ = gridwalk.forced_align(emissions(1, 3, 301), np.uint8([[5, 5]]), blank=300)
    assert labels.tolist() == [[5, 300, 5]]


def test_no_route_names_the_item_and_the_cause():
    with pytest.raises(gridwalk.NoRoute, match="item 1 has 3 frames, but its 3 tokens need 4"):
        gridwalk.forced_align(emissions(2, 3, 4), [[1, 2, 3], [1, 1, 2]])
    walled = emissions(1, 3, 4)
    walled[:, :, 2] = -np.inf
    for log_probs in walled, np.ma.masked_invalid(walled):
        with pytest.raises(gridwalk.NoRoute, match="item 0 has no alignment that avoids -inf"):
            gridwalk.forced_align(log_probs, [[1, 2]])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((emissions(5, 4), [[1]]), r"\(batch, frames, classes\).*\[None\]"),
        ((emissions(1, 5, 4), [1]), r"\(batch, tokens\)"),
        ((emissions(1, 5, 4), [[1.5]]), "must hold integers"),
        ((emissions(1, 5, 4), [[1]], [6]), "item 0: input_lengths is 6"),
        ((emissions(1, 5, 4), [[1]], None, [1, 1]), r"target_lengths must have the shape \(1,\)"),
        ((emissions(1, 5, 4), [[1, 0]]), "item 0: target 1 is the blank"),
        ((np.full((1, 5, 4), np.nan), [[1]]), "item 0: frame 0 has NaN for class 0"),
        ((np.full((1, 5, 4), np.inf), [[1]]), "item 0: frame 0 has inf for class 0"),
    ],
)
def test_bad_input_is_named(arguments, reason):
    with pytest.raises(gridwalk.Error, match=reason):
        gridwalk.forced_align(*arguments)


def test_spans_have_a_length_and_can_be_pickled():
    spans = gridwalk.merge_tokens([3, 3, 0], [1, 2, 9])
    assert pickle.loads(pickle.dumps(spans)) == [gridwalk.TokenSpan(3, 0, 2, 1.5)]
    assert len(spans[0]) == 2
    with pytest.raises(gridwalk.Error, match="2 labels, but 1 scores"):
        gridwalk.merge_tokens([3, 3], [1])


def heard(text):
    """Log-probabilities that favour each character of the text; "." is the blank."""
    return np.where(np.eye(5)[[".abcd".index(character) for character in text]], -0.125, -9.0)


def bounds(found):
    return [spans and (spans[0].start, spans[-1].end) for spans in found.segments]


def test_a_transcript_may_lack_speech_and_hold_unspoken_text():
    found = gridwalk.align_transcript(heard("dd.aab..dd.bc.d"), [[1, 2], [3, 1, 3], [2, 3]])
    assert bounds(found) == [(3, 6), None, (11, 13)]
    assert found.score == -0.125 * 15 - 2 * 5
    assert found.segments[0] == [
        gridwalk.TokenSpan(1, 3, 5, -0.125),
        gridwalk.TokenSpan(2, 5, 6, -0.125),
    ]


def test_of_two_equal_segments_the_earlier_was_spoken():
    assert bounds(gridwalk.align_transcript(heard(".ab."), np.array([[1, 2]] * 3))) == [
        (1, 3),
        None,
        None,
    ]


def test_no_segments_no_frames_and_none_that_fit_are_results():
    assert gridwalk.align_transcript(heard(".a"), []).score == -2.25
    assert gridwalk.align_transcript(heard("a"), [[1, 2]]).segments == [None]
    assert gridwalk.align_transcript(np.zeros((0, 5)), [[1]]) == gridwalk.TranscriptAlignment(
        0, [None]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"segments": [[1], []]}, "segment 1 is empty"),
        ({"segments": [[1], [2, 0]]}, "token 1 of segment 1 is the blank"),
        ({"segments": [[5]]}, "token 0 of segment 0 is 5"),
        ({"segments": [1, 2]}, "segment 0 must be a list"),
        ({"segments": ["ab"]}, "segment 0"),
        ({"gap_cost": -1}, "gap_cost"),
        ({"gap_cost": np.nan}, "gap_cost"),
        ({"log_probs": heard("ab") * [1, 1, 1, 1, np.nan]}, "frame 0 has NaN for class 4"),
        ({"log_probs": heard("ab")[None]}, r"take one item with \[0\]"),
    ],
)
def test_a_bad_transcript_is_named(change, cause):
    with pytest.raises(gridwalk.Error, match=cause):
        gridwalk.align_transcript(**{"log_probs": heard("ab"), "segments": [[1]]} | change)


def test_words_are_found_one_by_one():
    log_probs = 40 * np.eye(5)[[1, 2, 0, 4, 3]] - 40
    segments = [[[1, 2], [3, 3, 1], np.array([4])], [3], np.array([[2], [2]])]
    found = gridwalk.align_transcript(log_probs, segments, gap_cost=20, cut_cost=1)
    (first, unspoken, last), flat, none = found.segments
    assert [(span.start, span.end) for span in first + last + flat] == [
        (0, 1),
        (1, 2),
        (3, 4),
        (4, 5),
    ]
    assert (found.score, unspoken, none) == (-2, None, None)
    with pytest.raises(gridwalk.Error, match="word 1 of segment 0 is empty"):
        gridwalk.align_transcript(log_probs, [[[1], []]])
    with pytest.raises(gridwalk.Error, match="cut_cost"):
        gridwalk.align_transcript(log_probs, segments, cut_cost=-1)
