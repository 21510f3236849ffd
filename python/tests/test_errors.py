"""Bad input and jobs that are too large."""

import contextlib
import inspect
import warnings

import numpy as np
import pytest

from hanoigraph import Puzzle


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: Puzzle(1), "distance -p 1 -n 1"),
        (lambda: Puzzle(rules="1>1"), "distance -n 1 --rules 1>1"),
        (lambda: Puzzle(notation="x"), "distance -n 1 --notation x"),
        (lambda: Puzzle(threads=0), "distance -n 1 --threads 0"),
        (lambda: Puzzle().distance("114", "333"), "distance --from 114 --to 333"),
        (lambda: Puzzle().solve("11", "333"), "solve --from 11 --to 333"),
        (lambda: Puzzle().middles("112", "221"), "count --middles --from 112 --to 221"),
        (lambda: Puzzle().distance(disks=10**30), "distance -n 10^30"),
        (lambda: Puzzle(4, memory="1MiB").census(disks=16), "census -p 4 -n 16 --memory 1MiB"),
    ],
)
def test_errors_have_the_commands_message(hanoi, call, line):
    ended = hanoi(line)
    with pytest.raises({2: ValueError, 3: MemoryError}[ended.returncode]) as caught:
        call()
    assert ended.stderr == f"error: {caught.value}\n"


@pytest.mark.parametrize("state", [3, {1, 2}, {1: 1}, b"\x01", [1.5], ["1,1"], [""], [[[1]]], 1.0])
def test_a_doubtful_state_is_refused(state):
    with pytest.raises(ValueError):
        Puzzle().solve(state)


@pytest.mark.parametrize("method", ["states", "to_networkx", "to_scipy", "export"])
def test_whole_graphs_keep_to_the_budget(method):
    with pytest.raises(MemoryError, match="budget"):
        getattr(Puzzle(4, memory="32MiB"), method)(12)


def test_no_odd_argument_gives_another_kind_of_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    looped = []
    looped.append(looped)
    odd = [-1, 0, 10**30, float("nan"), "", "?", "\ud800", "é", [], [[]], looped, None, object()]
    odd += [np.zeros((2, 0), int), np.ones((2, 2, 2), int), np.array(1)]
    usual = {"state": "12", "starts": ["12"], "goals": "33", "attempt": "1 2", "notation": "sage"}
    calls = 0
    for puzzle in Puzzle(3, disks=2), Puzzle(4, "cyclic", disks=2), Puzzle(2, disks=0):
        for name, method in inspect.getmembers(puzzle, inspect.ismethod):
            names = [] if name.startswith("_") else inspect.signature(method).parameters
            for changed, value in ((each, value) for each in names for value in odd):
                given = {key: usual[key] for key in names if key in usual} | {changed: value}
                expected = contextlib.suppress(ValueError, TypeError, MemoryError, OSError)
                with expected, warnings.catch_warnings(action="ignore"):
                    calls += 1
                    repr(method(**given))
    assert calls > 3000
