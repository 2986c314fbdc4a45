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

from . import Error, _core, dtw_average, dtw_nearest, dtw_pairwise
from ._pair import has_time_axis
from ._words import whole

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, ClusterMixin, TransformerMixin
    from sklearn.utils import check_array, check_consistent_length, check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'gridwalk.sklearn needs scikit-learn 1.6 or later: pip install "gridwalk[sklearn]"'
    ) from error

__all__ = ["DTWClassifier", "DTWKMeans"]

Floats = NDArray[np.float64]
# Series as (time, features): in one array, or in a list if their lengths differ.
Set = Floats | list[Floats]


def _read(estimator: Any, X: Any, fitting: bool) -> Set:
    """Lengths may differ from those in `fit`, so only `fit` records the number of columns."""
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(np.float64), np.nan)
    flags: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": "allow-nan", "copy": fitting}
    in_list = isinstance(X, list | tuple) or getattr(X, "ndim", 0) == 1
    series: Set
    if in_list and len({np.shape(each) for each in X}) > 1:
        arrays = [check_array(each, ensure_2d=False, input_name="X", **flags) for each in X]
        series = [each[:, None] if each.ndim == 1 else each for each in arrays]
    else:
        X = list(X) if in_list else X
        if fitting:
            array = validate_data(estimator, X, allow_nd=True, **flags)
        else:
            array = check_array(X, allow_nd=True, input_name="X", **flags)
        series = array[..., None] if array.ndim == 2 else array
        if array.ndim == 2:
            return series
        if fitting and not has_time_axis(estimator.time_axis) and array.ndim == 3:
            _core.check_time_axis(*array.shape[1:])
    if estimator.time_axis != 1:
        return series
    if isinstance(series, list):
        return [
            each.T if np.ndim(given) > 1 else each for each, given in zip(series, X, strict=True)
        ]
    return series.swapaxes(1, 2)


def _take(series: Set, indices: Any) -> Set:
    return [series[k] for k in indices] if isinstance(series, list) else series[indices]


class DTWClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Gives a series the commonest class among its nearest training series.

    `window`, `metric` and `time_axis` are those of `gridwalk.dtw_nearest`. `weights` is "uniform",
    or "distance" for votes of 1 / score. `n_jobs` is the most threads to use; None and -1 mean all.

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
        weights: str = "uniform",
        time_axis: int | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.window = window
        self.metric = metric
        self.weights = weights
        self.time_axis = time_axis
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> DTWClassifier:
        """Keeps a copy of the series and their classes."""
        whole(self.n_neighbors, "n_neighbors", least=1)
        if self.weights not in ("uniform", "distance"):
            raise Error(f'weights must be "uniform" or "distance", not {self.weights!r}')
        y = validate_data(self, y=y)
        series = _read(self, X, fitting=True)
        check_consistent_length(series, y)
        check_classification_targets(y)
        dtw_nearest([], series, 1, self.metric, **_keywords(self))  # It checks them.
        self._series = series
        self.classes_, self._labels = np.unique(y, return_inverse=True)
        return self

    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """The scores and indices of the nearest training series; without `X`, of each other."""
        check_is_fitted(self)
        k = whole(self.n_neighbors if n_neighbors is None else n_neighbors, "n_neighbors", least=1)
        if k > (count := len(self._series) - (X is None)):
            raise Error(f"n_neighbors is {k}, but there are only {count} training series")
        sets = (self._series, None) if X is None else (_read(self, X, fitting=False), self._series)
        scores, indices = dtw_nearest(sets[0], sets[1], k, self.metric, **_keywords(self))
        return (scores, indices) if return_distance else indices

    def predict_proba(self, X: Any) -> Floats:
        """Each class's share of the votes, in the order of `classes_`."""
        scores, indices = self.kneighbors(X)
        votes = np.ones_like(scores)
        if self.weights == "distance":  # Identical series outvote all others.
            np.divide(scores[:, :1], scores, out=votes, where=scores > 0)
        shares = np.zeros((len(scores), len(self.classes_)))
        np.add.at(shares, (np.arange(len(scores))[:, None], self._labels[indices]), votes)
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def predict(self, X: Any) -> Any:
        """On a tie of votes, the class that comes first in `classes_`."""
        shares = self.predict_proba(X)
        return self.classes_[shares.argmax(axis=1)]


class DTWKMeans(ClusterMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """K-means under "sqeuclidean" warping, with `gridwalk.dtw_average` for the centres.

    `init` is "k-means++", "random" or the first centres, and the best of `n_init` runs is kept. A
    run ends after `max_iter` rounds, or once a round lowers `inertia_` by no more than the share
    `tol`. In a round each centre is averaged up to `max_iter_barycenter` times.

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
        n_init: int = 1,
        max_iter: int = 50,
        max_iter_barycenter: int = 10,
        tol: float = 1e-4,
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
        self.time_axis = time_axis
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> DTWKMeans:
        """Sets `cluster_centers_`, `labels_`, `inertia_` and `n_iter_`."""
        for name in "n_clusters", "n_init", "max_iter", "max_iter_barycenter":
            whole(getattr(self, name), name, least=1)
        if not isinstance(self.tol, numbers.Real) or not self.tol >= 0:
            raise Error(f"tol must be a number of 0 or more, not {self.tol!r}")
        series = _read(self, X, fitting=True)
        if len(series) < self.n_clusters:
            raise Error(f"n_samples={len(series)} is fewer than n_clusters={self.n_clusters}")
        random = check_random_state(self.random_state)
        runs = (self._run(series, self._seed(series, random)) for _ in range(self.n_init))
        self.inertia_, self._centres, self.labels_, self.n_iter_ = min(runs, key=lambda run: run[0])
        flat = np.ndim(next(iter(X)) if isinstance(series, list) else np.asarray(X)[0]) == 1
        shown = [c[:, 0] if flat else c.T if self.time_axis == 1 else c for c in self._centres]
        self.cluster_centers_ = np.array(shown) if len({c.shape for c in shown}) == 1 else shown
        return self

    def predict(self, X: Any) -> NDArray[np.int64]:
        """The nearest centre of each series."""
        check_is_fitted(self)
        return self._assign(_read(self, X, fitting=False), self._centres)[1]

    def transform(self, X: Any) -> Floats:
        """The score of each series against each centre."""
        check_is_fitted(self)
        return dtw_pairwise(
            _read(self, X, fitting=False), self._centres, "sqeuclidean", **_keywords(self)
        )

    def score(self, X: Any, y: Any = None) -> float:
        """The negated sum of the scores against the nearest centres, so that higher is better."""
        check_is_fitted(self)
        return -float(self._assign(_read(self, X, fitting=False), self._centres)[0].sum())

    def _assign(self, series: Set, centres: Set) -> tuple[Floats, NDArray[np.int64]]:
        scores, indices = dtw_nearest(series, centres, 1, "sqeuclidean", **_keywords(self))
        return scores[:, 0], indices[:, 0]

    def _average(self, members: Set, centre: Floats, iterations: int) -> Floats:
        return dtw_average(members, centre, iterations, **_keywords(self))

    def _seed(self, series: Set, random: Any) -> Set:
        if not isinstance(self.init, str):
            centres = _read(self, self.init, fitting=False)
            if len(centres) != self.n_clusters:
                raise Error(f"init has {len(centres)} centres, but n_clusters is {self.n_clusters}")
            return centres
        if self.init == "random":
            return _take(series, random.choice(len(series), self.n_clusters, replace=False))
        if self.init != "k-means++":
            raise Error(f'init must be "k-means++", "random" or centres, not {self.init!r}')
        # Greedy k-means++: of a few draws, the one that lowers the sum of the scores most.
        chosen: list[int] = []
        least = np.full(len(series), np.inf)
        for _ in range(self.n_clusters):
            odds = least / least.sum() if chosen and least.any() else None
            draws = random.choice(
                len(series), 2 + int(np.log(self.n_clusters)) if chosen else 1, p=odds
            )
            scores = dtw_pairwise(_take(series, draws), series, "sqeuclidean", **_keywords(self))
            best = np.minimum(scores, least, out=scores).sum(axis=1).argmin()
            chosen.append(draws[best])
            least = scores[best]
        return _take(series, chosen)

    def _run(self, series: Set, seeds: Set) -> tuple[float, list[Floats], NDArray[np.int64], int]:
        centres = list(seeds)
        scores, labels = self._assign(series, centres)
        rounds = 0
        while rounds < self.max_iter:
            rounds += 1
            farthest = iter(np.argsort(-scores, kind="stable"))
            for cluster, centre in enumerate(centres):
                members = np.flatnonzero(labels == cluster)
                if not len(
                    members
                ):  # An empty cluster begins again, at the series that fits worst.
                    members = np.array([next(farthest)])
                    centre = series[members[0]]
                centres[cluster] = self._average(
                    _take(series, members), centre, self.max_iter_barycenter
                )
            before = scores.sum()
            scores, labels = self._assign(series, centres)
            if before - scores.sum() <= self.tol * before:
                break
        return float(scores.sum()), centres, labels, rounds


def _keywords(estimator: Any) -> dict[str, Any]:
    threads = 0 if estimator.n_jobs in (None, -1) else whole(estimator.n_jobs, "n_jobs", least=1)
    return {"window": estimator.window, "time_axis": 0, "threads": threads}
