"""gridwalk.sklearn, as scikit-learn's users and its own checks call it."""

import doctest
import pickle
import subprocess
import sys

import dask.array as da
import gridwalk
import gridwalk.sklearn
import numpy as np
import pandas as pd
import pytest
import xarray
from aeon import datasets
from gridwalk.sklearn import DTWClassifier, DTWKMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)
from tslearn.clustering import TimeSeriesKMeans

ANY_LENGTH = "the columns are frames, and a series of any length can be compared"
CANNOT_APPLY = {
    "check_n_features_in_after_fitting": ANY_LENGTH,
    "check_classifiers_train": ANY_LENGTH,
    "check_transformer_general": ANY_LENGTH,
    "check_estimators_pickle": "it puts NaN inside series, where it is no padding",
    "check_sample_weight_equivalence_on_dense_data": "the seeds are drawn, as in KMeans",
}


@parametrize_with_checks(
    [DTWClassifier(), DTWKMeans(3)],
    expected_failed_checks=lambda _: CANNOT_APPLY,
    xfail_strict=True,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_examples_hold():
    failed, attempted = doctest.testmod(gridwalk.sklearn)
    assert (failed, attempted > 0) == (0, True)


def test_gridwalk_alone_imports_no_scikit_learn():
    program = "import gridwalk, sys; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize(
    ("load", "window", "published"),
    [
        (datasets.load_gunpoint, None, 0.0933),
        (datasets.load_gunpoint, 0, 0.0867),
        (datasets.load_italy_power_demand, None, 0.0496),
        (datasets.load_arrow_head, None, 0.2971),
        (datasets.load_osuleaf, None, 0.4091),
        (datasets.load_osuleaf, 30, 0.3884),
    ],
)
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_the_error_rates_of_the_ucr_archive(load, window, published):
    model = DTWClassifier(window=window, time_axis=1).fit(*load(split="train"))
    assert round(1 - model.score(*load(split="test")), 4) == published


def shapes(features=()):
    """Bumps, dips and ramps of unequal lengths."""
    random = np.random.default_rng(1)
    series, kinds = [], np.arange(36) % 3
    for kind in kinds:
        time = np.linspace(0, 1, random.integers(20, 30)) ** random.uniform(0.7, 1.4)
        shape = [np.sin(np.pi * time), -np.sin(np.pi * time), 2 * time][kind]
        series.append(
            np.multiply.outer(shape, np.ones(features))
            + random.normal(0, 0.05, (len(time), *features))
        )
    return series, kinds


def padded(series):
    array = np.full((len(series), 30, *series[0].shape[1:]), np.nan)
    for row, each in zip(array, series, strict=True):
        row[: len(each)] = each
    return array


@pytest.mark.parametrize("features", [(), (2,)])
@pytest.mark.parametrize("form", [list, padded, pd.Series])
def test_unequal_lengths_in_a_pipeline_a_search_and_a_pickle(form, features):
    series, kinds = shapes(features)
    pipeline = make_pipeline(FunctionTransformer(), DTWClassifier(weights="distance"))
    grid = {"dtwclassifier__window": [1, None], "dtwclassifier__n_neighbors": [1, 3]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(
        form(series[:24]), kinds[:24]
    )
    assert (
        pickle.loads(pickle.dumps(search)).predict(form(series[24:])).tolist()
        == kinds[24:].tolist()
    )

    model = pickle.loads(pickle.dumps(DTWKMeans(3, random_state=0).fit(form(series))))
    assert adjusted_rand_score(model.labels_, kinds) == 1
    scores = gridwalk.dtw_pairwise(series, model.cluster_centers_, "sqeuclidean")
    assert np.array_equal(model.transform(form(series)), scores)
    assert np.array_equal(model.predict(form(series)), model.labels_)
    assert model.inertia_ == -model.score(form(series)) == scores.min(1).sum()


def test_rounds_are_those_of_tslearn():
    xs = np.random.default_rng(2).normal(size=(30, 20, 1)).cumsum(1)
    both = {"init": xs[:3], "max_iter": 2, "max_iter_barycenter": 30, "tol": 0}
    theirs = TimeSeriesKMeans(3, metric="dtw", **both).fit(xs)
    assert np.allclose(DTWKMeans(3, **both).fit(xs).cluster_centers_, theirs.cluster_centers_)


def test_the_time_axis_is_asked_for_and_kept():
    xs = np.random.default_rng(3).normal(size=(8, 2, 15))
    with pytest.raises(ValueError, match="time_axis"):
        DTWKMeans(2).fit(xs)
    assert DTWKMeans(2, time_axis=1).fit(xs).cluster_centers_.shape == (2, 2, 15)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (DTWClassifier(0), "n_neighbors"),
        (DTWClassifier(5), "only 4 training series"),
        (DTWClassifier(metric="near"), "near"),
        (DTWClassifier(window=0.1), "window"),
        (DTWKMeans(5), "n_samples=4"),
        (DTWKMeans(2, init="first"), "init"),
    ],
)
def test_bad_parameters_are_named(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(np.eye(4), [0, 1, 0, 1]).predict(np.eye(4))


@pytest.mark.parametrize("model", [DTWClassifier(), DTWKMeans(3)])
def test_the_names_of_columns_are_checked(model):
    check_dataframe_column_names_consistency(type(model).__name__, model)


def test_one_series_is_not_read_as_a_set():
    xs = np.random.default_rng(4).normal(size=(30, 40, 1))
    for call in (
        DTWClassifier().fit(xs, np.arange(30) % 2).predict,
        DTWKMeans(2).fit(xs).predict,
        lambda one: gridwalk.dtw_nearest(one, xs),
        lambda one: gridwalk.dtw_pairwise(xs, one),
    ):
        with pytest.raises(ValueError, match="wrap it in a list"):
            call(xs[0])


def test_votes_go_by_the_distance_and_not_its_square():
    model = DTWClassifier(3, weights="distance").fit([[1], [-1.5], [1.5]], [0, 1, 1])
    assert model.predict_proba([[0]])[0] == pytest.approx([3 / 7, 4 / 7])


def test_masks_in_a_list_are_padding_and_errors_name_x():
    masked = [np.ma.masked_equal([1, 2, 99], 99), np.ma.masked_equal([7, 8, 9], 99)]
    assert DTWClassifier().fit(masked, [0, 1]).kneighbors([[1, 2]])[0].tolist() == [[0]]
    with pytest.raises(ValueError, match=r"X\[1\]"):
        DTWClassifier().fit([[1, 2, 3], [1, np.nan, 3]], [0, 1])


@pytest.mark.parametrize(
    "marked",
    [
        lambda xs: da.ma.masked_equal(da.from_array(xs), 99),
        lambda xs: xarray.DataArray(xs, attrs={"_FillValue": 99}),
    ],
)
def test_the_masks_of_dask_and_the_nodata_of_xarray_are_padding(marked):
    model = DTWClassifier().fit(marked(np.array([[1, 2, 99], [7, 8, 9]])), [0, 1])
    assert model.kneighbors([[1, 2]])[0].tolist() == [[0]]


def test_the_usual_arguments_of_scikit_learn():
    series, kinds = shapes()
    table = pd.DataFrame(padded(series))
    clusters = DTWKMeans(3, random_state=0, n_init="auto", n_jobs=-2)
    pipeline = make_pipeline(clusters, DTWClassifier(weights=None, window=0))
    assert pipeline.set_output(transform="pandas").fit(table, kinds).score(table, kinds) == 1
    weighted = DTWKMeans(1).fit([[0.0, 0.0], [4.0, 4.0]], sample_weight=[3, 1])
    assert (weighted.cluster_centers_.tolist(), weighted.inertia_) == ([[1, 1]], 24)


@pytest.mark.parametrize(
    "rules",
    [{"penalty": 0.5}, {"steps": "symmetric2"}, {"band": 3}, {"metric": "twe", "stiffness": 0.1}],
)
def test_the_rules_reach_the_scores(rules):
    series, kinds = shapes()
    expected = gridwalk.dtw_nearest(series, **{"metric": "sqeuclidean", **rules})
    assert np.array_equal(DTWClassifier(**rules).fit(series, kinds).kneighbors(), expected)
    if "metric" not in rules:
        model = DTWKMeans(3, **rules).fit(series)
        scores = gridwalk.dtw_pairwise(series, model.cluster_centers_, "sqeuclidean", **rules)
        assert np.array_equal(model.transform(series), scores)
