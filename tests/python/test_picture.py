"""The picture that a result shows in a notebook."""

import pickle
import weakref
from xml.etree import ElementTree

import gridwalk
import numpy as np
import pytest


def texts(result):
    root = ElementTree.fromstring(result._repr_svg_())
    return [label.text for label in root.findall("{*}text")]


def test_a_small_grid_outlives_its_caller():
    shown = texts(gridwalk.solve([[1, 2], [3, 4]], "lattice"))
    assert shown[0] == "The highest score is 8"
    assert {"8", "7", "6", "4", "start", "end"} <= set(shown)


def test_cards_keep_their_faces():
    assert {"K", "Q", "A"} <= set(texts(gridwalk.solve(gridwalk.parse("KS AD\nQC 4H"))))


def test_a_large_grid_is_shown_only_while_it_lives():
    cells = np.ones((300, 300))
    walls = np.zeros(cells.shape, bool)
    result = gridwalk.solve(cells, "lattice", walls=walls)
    assert "The route makes 598 moves." in texts(result)
    alive = weakref.ref(cells)
    del cells
    assert alive() is None
    assert result._repr_svg_() is None


def test_a_small_view_lets_go_of_its_base():
    cells = np.ones((300, 300))
    result = gridwalk.solve(cells[:2, :2], "lattice")
    alive = weakref.ref(cells)
    del cells
    assert alive() is None
    assert texts(result)[0] == "The highest score is 3"


@pytest.mark.parametrize("value", [5, np.nan])
def test_changed_cells_are_not_drawn(value):
    cells = np.ones((2, 2))
    result = gridwalk.solve(cells, "lattice")
    cells[0, 0] = value
    assert result._repr_svg_() is None


def test_a_pickle_holds_only_the_answer():
    result = gridwalk.solve(np.ones((40, 40)), "lattice")
    assert pickle.dumps(result) == pickle.dumps(gridwalk.Result(result.score, result.route))
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_score_alone_has_no_picture():
    assert gridwalk.solve([[1]], "lattice", route=False)._repr_svg_() is None


@pytest.mark.parametrize("metric", ["msm", "twe"])
def test_a_pair_under_an_edit_metric_is_plotted(metric):
    pytest.importorskip("matplotlib").use("Agg")
    axes = gridwalk.plot(gridwalk.Pair([1, 2], [2, 4], metric))
    assert axes.images[0].get_array().tolist() == [[1, 3], [0, 2]]
