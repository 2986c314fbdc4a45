"""Every public function has an example, and it is true."""

import doctest
import inspect

import gridwalk
import pytest

FUNCTIONS = [function for _, function in inspect.getmembers(gridwalk, inspect.isfunction)]
MEMBERS = [
    gridwalk.Field,
    gridwalk.Map,
    gridwalk.Map.cost_matrix,
    gridwalk.Map.solve_many,
    gridwalk.Pair,
]


@pytest.mark.parametrize(
    "owner", [gridwalk, *FUNCTIONS, *MEMBERS], ids=lambda owner: owner.__name__
)
def test_the_example_holds(owner):
    example = doctest.DocTestParser().get_doctest(owner.__doc__, {}, owner.__name__, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0
    assert failed == 0
