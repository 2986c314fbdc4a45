"""Finds the provably best route through a grid.

>>> import gridwalk
>>> best = gridwalk.solve([[1, 0], [9, 1]], "dtw")
>>> best.score, best.route.tolist()
(2, [[0, 0], [1, 1]])
"""

from ._alignment import maximum_path
from ._core import Error
from ._core import __version__ as __version__
from ._games import collect_marble, cow_solitaire
from ._grid import Grid, load, parse
from ._maps import Field, Map
from ._pair import Pair
from ._plot import plot
from ._results import NoRoute, Result, Verdict
from ._sequences import dtw, dtw_average, dtw_gradient, dtw_nearest, dtw_pairwise, dtw_search
from ._solve import count_routes, marginals, solve, solve_batch, totals, verify
from ._speech import TokenSpan, TranscriptAlignment, align_transcript, forced_align, merge_tokens

__all__ = [
    "Error",
    "Field",
    "Grid",
    "Map",
    "NoRoute",
    "Pair",
    "Result",
    "TokenSpan",
    "TranscriptAlignment",
    "Verdict",
    "align_transcript",
    "collect_marble",
    "count_routes",
    "cow_solitaire",
    "dtw",
    "dtw_average",
    "dtw_gradient",
    "dtw_nearest",
    "dtw_pairwise",
    "dtw_search",
    "forced_align",
    "load",
    "marginals",
    "maximum_path",
    "merge_tokens",
    "parse",
    "plot",
    "solve",
    "solve_batch",
    "totals",
    "verify",
]

# Pickles and tracebacks then use the public names, which stay when modules move.
for _public in (Field, Grid, Map, NoRoute, Pair, Result, TokenSpan, TranscriptAlignment, Verdict):
    _public.__module__ = __name__
