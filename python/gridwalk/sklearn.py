"""Estimators for scikit-learn that compare series by dynamic time warping.

They need the extra: pip install "gridwalk[sklearn]". `X` is (series, time), (series, time,
features) or a list of series of any lengths. Frames of NaN at the end of a series are padding.
"""

# ruff: noqa: N803, N806  scikit-learn's name for the samples is X

from __future__ import annotations

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Error, NoRoute, _core, dtw_nearest, dtw_pairwise
from ._arrays import as_samples, is_dask_array, is_data_array
from ._extras import needing
from ._pair import has_time_axis
from ._sequences import as_set, is_listed, refuse_one_series, rule_words
from ._words import whole

with needing("sklearn", "gridwalk.sklearn"):
    from joblib import effective_n_jobs
    from sklearn.base import (
        BaseEstimator,
        ClassifierMixin,
        ClassNamePrefixFeaturesOutMixin,
        ClusterMixin,
        TransformerMixin,
    )
    from sklearn.utils import check_array, check_consistent_length, check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data

__all__ = ["DTWClassifier", "DTWKMeans"]

Floats = NDArray[np.float64]
# Series as (time, features): in one array, or in a list if their lengths differ.
Set = Floats | list[Floats]


class _Warping(BaseEstimator):  # type: ignore[misc]
    """What both estimators do with their input and their rules."""

    metric = "sqeuclidean"
    time_axis: int | None
    n_jobs: int | None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.three_d_array = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An older pickle lacks the newer parameters, which then get their defaults."""
        super().__setstate__({**type(self)().get_params(), **state})

    def _rules(self) -> dict[str, Any]:
        names = "window", "band", "penalty", "steps", "stiffness", "gamma"
        return {name: getattr(self, name, None) for name in names}

    def _keywords(self) -> dict[str, Any]:
        if self.n_jobs is not None and (
            not isinstance(self.n_jobs, numbers.Integral) or not self.n_jobs
        ):
            raise Error(f"n_jobs must be a whole number other than 0, not {self.n_jobs!r}")
        threads = 0 if self.n_jobs in (None, -1) else effective_n_jobs(self.n_jobs)
        return {"metric": self.metric, "time_axis": 0, "threads": threads, **self._rules()}

    def _read_to_fit(self, X: Any) -> Set:
        series = self._read(X, "X", copy=True)
        self.__dict__.pop("n_features_in_", None)
        validate_data(self, X, skip_check_array=True, ensure_2d=False)
        if isinstance(series, np.ndarray):
            self.n_features_in_ = series.shape[2 if self.time_axis == 1 and not _is_flat(X) else 1]
            if not has_time_axis(self.time_axis):
                _core.check_time_axis(*series.shape[1:])
        return series

    def _read_to_compare(self, X: Any, fitted: Set) -> Set:
        """The lengths in `X` may differ from those in `fit`, but its column names may not."""
        validate_data(self, X, reset=False, skip_check_array=True, ensure_2d=False)
        shape = getattr(X, "shape", ())
        refuse_one_series(shape, "X", as_set(fitted, "the fitted series", 0), self.time_axis)
        return self._read(X, "X")

    def _read(self, X: Any, name: str, copy: bool = False) -> Set:
        flags = {"dtype": np.float64, "ensure_all_finite": False, "copy": copy, "input_name": name}
        series: Set
        if is_listed(X):
            X = [_unmasked(each, f"{name}[{k}]") for k, each in enumerate(X)]
        if isinstance(X, list) and len({each.shape for each in X}) > 1:
            series = [
                self._by_frames(check_array(each, ensure_2d=False, **flags)[None])[0] for each in X
            ]
        else:
            if _may_mark_missing(X):
                X = _unmasked(X, name)
            series = self._by_frames(check_array(X, allow_nd=True, **flags))
        _core.check_set(as_set(series, name, 0), str(self.metric), name)
        return series

    def _by_frames(self, array: Floats) -> Floats:
        if array.ndim == 2:
            return array[..., None]
        return array.swapaxes(1, 2) if self.time_axis == 1 else array


def _may_mark_missing(X: Any) -> bool:
    """Whether it can have a mask, NA or nodata, which `check_array` would not read as padding."""
    is_table = hasattr(X, "columns")
    return is_table or isinstance(X, np.ma.MaskedArray) or is_dask_array(X) or is_data_array(X)


def _unmasked(data: Any, name: str) -> NDArray[Any]:
    values, mask = as_samples(data, name)
    return values if mask is None else np.where(mask, np.nan, values)


def _is_flat(X: Any) -> bool:
    """Whether its series have no axis of features."""
    return bool(np.ndim(next(iter(X)) if is_listed(X) else np.asarray(X)[0]) == 1)


def _refuse_unreachable(indices: NDArray[np.int64], others: str) -> None:
    for k in np.flatnonzero(indices < 0):
        raise NoRoute(f"under these steps, no route joins X[{k}] to any of the {others}")


def _take(series: Set, indices: Any) -> Set:
    return [series[k] for k in indices] if isinstance(series, list) else series[indices]


class DTWClassifier(ClassifierMixin, _Warping):  # type: ignore[misc]
    """Gives a series the commonest class among its nearest training series.

    `metric`, `window`, `band`, `penalty`, `steps`, `stiffness` and `time_axis` are those of
    `gridwalk.dtw_nearest`. `weights` is "uniform", or "distance" for votes of 1 / distance. Under
    "sqeuclidean", the distance is the root of the score. `n_jobs` is the most threads to use; None
    and -1 mean all, and -2 all but one.

    >>> from gridwalk.sklearn import DTWClassifier
    >>> model = DTWClassifier().fit([[0, 5, 0], [0, 1, 2, 3]], ["peak", "ramp"])
    >>> model.predict([[0, 0, 4, 0, 0]]).tolist()
    ['peak']
    """

    def __init__(
        self,
        n_neighbors: int = 1,
        window: int | None = None,
        metric: str = "sqeuclidean",
        *,
        weights: str | None = "uniform",
        band: int | None = None,
        penalty: Any = None,
        steps: Any = None,
        stiffness: float | None = None,
        time_axis: int | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.window = window
        self.metric = metric
        self.weights = weights
        self.band = band
        self.penalty = penalty
        self.steps = steps
        self.stiffness = stiffness
        self.time_axis = time_axis
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> DTWClassifier:
        """Keeps a copy of the series and their classes."""
        whole(self.n_neighbors, "n_neighbors", least=1)
        if self.weights not in ("uniform", "distance", None):
            raise Error(f'weights must be "uniform" or "distance", not {self.weights!r}')
        y = validate_data(self, y=y)
        series = self._read_to_fit(X)
        check_consistent_length(series, y)
        check_classification_targets(y)
        dtw_pairwise(_take(series, [0]), **self._keywords())  # It checks the rules.
        self._series = series
        self.classes_, self._labels = np.unique(y, return_inverse=True)
        return self

    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """The scores and indices of the nearest training series.

        Without `X`, each training series is compared with the others.
        """
        check_is_fitted(self)
        k = whole(self.n_neighbors if n_neighbors is None else n_neighbors, "n_neighbors", least=1)
        if k > (count := len(self._series) - (X is None)):
            raise Error(f"n_neighbors is {k}, but there are only {count} training series")
        sets = (
            (self._series, None)
            if X is None
            else (self._read_to_compare(X, self._series), self._series)
        )
        scores, indices = dtw_nearest(sets[0], sets[1], k, **self._keywords())
        return (scores, indices) if return_distance else indices

    def predict_proba(self, X: Any) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        scores, indices = self.kneighbors(X)
        _refuse_unreachable(indices[:, 0], "training series")
        votes = (indices >= 0).astype(np.float64)
        if self.weights == "distance":  # Identical series outvote all others.
            scores = np.maximum(scores, 0)
            distances = np.sqrt(scores) if self.metric == "sqeuclidean" else scores
            np.divide(distances[:, :1], distances, out=votes, where=distances > 0)
        shares = np.zeros((len(scores), len(self.classes_)))
        np.add.at(shares, (np.arange(len(scores))[:, None], self._labels[indices]), votes)
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def predict(self, X: Any) -> Any:
        """The class with the most votes. A tie goes to the one that comes first in `classes_`."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]


class DTWKMeans(ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin, _Warping):  # type: ignore[misc]
    """K-means under "sqeuclidean" warping, with `gridwalk.dtw_average` for the centres.

    `init` is "k-means++", "random" or the first centres, and the best of `n_init` runs is kept. A
    run ends after `max_iter` rounds, or once a round lowers `inertia_` by no more than the share
    `tol`. In a round each centre is averaged up to `max_iter_barycenter` times. `n_init="auto"` is
    10 for a random `init`, and else 1. With a `gamma`, the scores and the averages are those of
    soft-DTW, and only the seeds are drawn by plain warping. The other parameters are those of
    `DTWClassifier`.

    `cluster_centers_` is laid out as `X` was. A centre is as long as the series that it began as.

    >>> from gridwalk.sklearn import DTWKMeans
    >>> model = DTWKMeans(2, random_state=0).fit([[0, 5, 0, 0], [0, 0, 5, 0], [9, 9, 8, 9]])
    >>> bool(model.labels_[0] == model.labels_[1] != model.labels_[2])
    True
    """

    _centres: list[Floats]

    def __init__(
        self,
        n_clusters: int = 8,
        window: int | None = None,
        random_state: Any = None,
        *,
        init: Any = "k-means++",
        n_init: int | str = 1,
        max_iter: int = 50,
        max_iter_barycenter: int = 10,
        tol: float = 1e-4,
        band: int | None = None,
        penalty: Any = None,
        steps: Any = None,
        gamma: float = 0.0,
        time_axis: int | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.window = window
        self.random_state = random_state
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.max_iter_barycenter = max_iter_barycenter
        self.tol = tol
        self.band = band
        self.penalty = penalty
        self.steps = steps
        self.gamma = gamma
        self.time_axis = time_axis
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None, *, sample_weight: Any = None) -> DTWKMeans:
        """Sets `cluster_centers_`, `labels_`, `inertia_` and `n_iter_`."""
        for name in "n_clusters", "max_iter", "max_iter_barycenter":
            whole(getattr(self, name), name, least=1)
        if not isinstance(self.tol, numbers.Real) or not self.tol >= 0:
            raise Error(f"tol must be a number of 0 or more, not {self.tol!r}")
        if self.n_init == "auto":
            count = 10 if isinstance(self.init, str) and self.init == "random" else 1
        else:
            count = whole(self.n_init, "n_init", least=1)
        series = self._read_to_fit(X)
        if len(series) < self.n_clusters:
            raise Error(f"n_samples={len(series)} is fewer than n_clusters={self.n_clusters}")
        weights = _weights(sample_weight, len(series))
        random = check_random_state(self.random_state)
        runs = (
            self._run(series, weights, self._seed(series, weights, random)) for _ in range(count)
        )
        self.inertia_, self._centres, self.labels_, self.n_iter_ = min(runs, key=lambda run: run[0])
        flat = _is_flat(X)
        shown = [c[:, 0] if flat else c.T if self.time_axis == 1 else c for c in self._centres]
        self.cluster_centers_ = np.array(shown) if len({c.shape for c in shown}) == 1 else shown
        return self

    @property
    def _n_features_out(self) -> int:
        return len(self._centres)

    def predict(self, X: Any) -> NDArray[np.int64]:
        """The nearest centre of each series."""
        check_is_fitted(self)
        return self._assign(self._read_to_compare(X, self._centres), self._centres)[1]

    def transform(self, X: Any) -> Floats:
        """The score of each series against each centre."""
        check_is_fitted(self)
        series = self._read_to_compare(X, self._centres)
        return dtw_pairwise(series, self._centres, **self._keywords())

    def score(self, X: Any, y: Any = None, *, sample_weight: Any = None) -> float:
        """The negated sum of the scores against the nearest centres, so that higher is better."""
        check_is_fitted(self)
        scores = self._assign(self._read_to_compare(X, self._centres), self._centres)[0]
        return -float((scores * _weights(sample_weight, len(scores))).sum())

    def _assign(self, series: Set, centres: Set) -> tuple[Floats, NDArray[np.int64]]:
        scores, indices = dtw_nearest(series, centres, 1, **self._keywords())
        _refuse_unreachable(indices[:, 0], "centres")
        return scores[:, 0], indices[:, 0]

    def _average(self, members: Set, weights: Floats, centre: Floats) -> Floats:
        return _core.dtw_average(
            as_set(members, "X", 0),
            (centre, None, None),
            self.max_iter_barycenter,
            weights.tolist(),
            rule_words(self._rules(), 0),
            self._keywords()["threads"],
            False,
        )

    def _seed(self, series: Set, weights: Floats, random: Any) -> Set:
        if not isinstance(self.init, str):
            centres = self._read(self.init, "init")
            if len(centres) != self.n_clusters:
                raise Error(f"init has {len(centres)} centres, but n_clusters is {self.n_clusters}")
            return centres
        shares = None if (weights == weights[0]).all() else weights / weights.sum()
        if self.init == "random":
            shares = shares if np.count_nonzero(weights) >= self.n_clusters else None
            return _take(series, random.choice(len(series), self.n_clusters, False, shares))
        if self.init != "k-means++":
            raise Error(f'init must be "k-means++", "random" or centres, not {self.init!r}')
        # Greedy k-means++: of a few draws, the one that lowers the sum of the scores most.
        chosen: list[int] = []
        least = np.full(len(series), np.inf)
        for _ in range(self.n_clusters):
            odds = least / least.sum() if chosen and least.any() else shares
            count = 2 + int(np.log(self.n_clusters)) if chosen else 1
            draws = random.choice(len(series), count, p=odds)
            scores = dtw_pairwise(_take(series, draws), series, **{**self._keywords(), "gamma": 0})
            # A series that no centre can reach yet is the first to need one.
            scores = np.clip(scores, 0, 1e200) * weights
            best = np.minimum(scores, least, out=scores).sum(axis=1).argmin()
            chosen.append(draws[best])
            least = scores[best]
        return _take(series, chosen)

    def _run(
        self, series: Set, weights: Floats, seeds: Set
    ) -> tuple[float, list[Floats], NDArray[np.int64], int]:
        centres = list(seeds)
        scores, labels = self._assign(series, centres)
        inertia = float((scores * weights).sum())
        rounds = 0
        while rounds < self.max_iter:
            rounds += 1
            farthest = iter(
                np.argsort((scores.min().clip(max=0) - scores) * weights, kind="stable")
            )
            for cluster, centre in enumerate(centres):
                members = np.flatnonzero((labels == cluster) & (weights > 0))
                # An empty cluster begins again, at the series that fits worst.
                if not len(members):
                    members = np.array([next(farthest)])
                    centre = series[members[0]]
                centres[cluster] = self._average(_take(series, members), weights[members], centre)
            scores, labels = self._assign(series, centres)
            before, inertia = inertia, float((scores * weights).sum())
            if before - inertia <= self.tol * abs(before):
                break
        return inertia, centres, labels, rounds


def _weights(given: Any, count: int) -> Floats:
    if given is None:
        return np.ones(count)
    weights: Floats = (
        np.full(count, float(given))
        if isinstance(given, numbers.Real)
        else check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    )
    if weights.shape != (count,):
        raise Error(f"sample_weight has the shape {weights.shape}, but there are {count} series")
    if (weights < 0).any() or not weights.any():
        raise Error("sample_weight must have no negative weight, and some weight above zero")
    return weights
