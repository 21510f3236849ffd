"""`distances` against `distance`, for every way to give a column."""

import numpy as np
import pandas as pd
import pytest

from hanoigraph import Puzzle


def digits(matrix):
    return ["".join(map(str, row)) for row in matrix]


def spaced(matrix):
    """Text that only the notation's own reader takes."""
    return [" ".join(map(str, row)) for row in matrix]


FORMS = {
    "matrix": lambda matrix: matrix,
    "bytes": lambda matrix: matrix.astype(np.uint8),
    "big-endian columns": lambda matrix: np.asfortranarray(matrix.astype(">i4")),
    "lists": lambda matrix: matrix.tolist(),
    "frame": pd.DataFrame,
    "strings": digits,
    "string array": lambda matrix: np.array(digits(matrix)),
    "series": lambda matrix: pd.Series(digits(matrix)),
    "generator": lambda matrix: (tuple(row) for row in matrix),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("pegs", "notation", "first"), [(3, None, 1), (4, "sage", 0)])
def test_every_form_of_a_column(form, pegs, notation, first):
    puzzle = Puzzle(pegs, notation=notation)
    starts, goals = np.random.default_rng(1).integers(first, first + pegs, (2, 5000, 4))
    found = puzzle.distances(FORMS[form](starts), FORMS[form](goals))
    assert type(found) is np.ndarray and found.dtype == np.int64
    assert found.tolist() == list(map(puzzle.distance, spaced(starts), spaced(goals)))


@pytest.mark.parametrize("prove", [False, True])
def test_quick_light_and_heavy_rows_keep_their_order(prove):
    random = np.random.default_rng(2)
    starts, goals = zip(
        *(digits(random.integers(1, 5, (2, n))) for n in [8, 3, 13, 10] * 5), strict=True
    )
    found = Puzzle(4, threads=3).distances(starts, goals, prove=prove)
    assert found.tolist() == list(map(Puzzle(4).distance, starts, goals))


def test_a_row_past_the_budget_is_named():
    with pytest.raises(MemoryError, match="row 1"):
        Puzzle(4, memory=1e3).distances(["1" * 9, "123412341", "432143214"], ["4" * 9] * 3)


def test_integer_notation():
    puzzle = Puzzle(4, notation="integer", disks=3)
    assert puzzle.distances(5, np.arange(64)).tolist() == puzzle.distances_from(5).tolist()
    with pytest.raises(ValueError, match=r"row 64: .*below 4\^3"):
        puzzle.distances(5, np.arange(65))
    assert Puzzle(notation="integer").distances(np.array([0]), np.array([2]), disks=64) == [1]


@pytest.mark.parametrize("goal", ["44444444", [4] * 8, np.full(8, 4), "????4444", [None] + [4] * 7])
def test_one_goal_for_rows_that_need_search(goal):
    puzzle, starts = Puzzle(4), np.random.default_rng(2).integers(1, 5, (6, 8))
    assert puzzle.distances(starts, goal).tolist() == [puzzle.distance(s, goal) for s in starts]


def test_states_that_pandas_read_as_numbers():
    assert Puzzle().distances(pd.Series([111, 112]), pd.Series([333, 221])).tolist() == [7, 5]
    with pytest.raises(ValueError, match="row 0: .*leading zeros"):
        Puzzle(notation="gym").distances(pd.Series([12]), pd.Series([21]))
    with pytest.raises(ValueError, match="row 1: '2' has 1 disks"):
        Puzzle(notation="gym").distances(["012", "2"], "2", disks=3)


def test_rows_of_different_sizes_large_lengths_and_no_rows():
    assert Puzzle().distances(["1", "1" * 70], ["3", "3" * 70]).tolist() == [1, 2**70 - 1]
    assert Puzzle().distances([], []).shape == (0,)
    assert Puzzle().distances(np.ones((0, 3), int), [3, 3, 3]).shape == (0,)
    assert Puzzle(4).distances(["111", "121"], "444", prove=True).tolist() == [5, 4]


def test_unreachable_rows_are_missing_values():
    found = Puzzle(2).distances(["11", "11"], ["21", "22"])
    assert found.mean() == 1 and pd.Series(found).isna().tolist() == [False, True]


@pytest.mark.parametrize("peg", [0, 4, -1, 65537, 2**40 + 1])
def test_a_bad_row_is_named(peg):
    starts = np.ones((9000, 3), dtype=np.int64)
    starts[[5000, 8999], 1] = peg
    with pytest.raises(ValueError, match=f"row 5000: .*'{peg}'"):
        Puzzle().distances(starts, "333")


@pytest.mark.parametrize(
    ("starts", "goals", "message"),
    [
        (["1", "2"], ["1", "2", "3"], "2 starts and 3 goals"),
        (["11", "1"], "33", "row 1: the start has 1 disks"),
        (pd.Series(["11", None]), "33", "row 1"),
        (["11", ""], ["33", ""], "row 1: a state is missing"),
        (np.full((2, 2), 1.5), "33", "row 0"),
    ],
)
def test_bad_columns(starts, goals, message):
    with pytest.raises(ValueError, match=message):
        Puzzle().distances(starts, goals)
