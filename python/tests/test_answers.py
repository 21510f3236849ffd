"""Answers against NetworkX's own search, published values and the command."""

import itertools
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import shortest_path

from hanoigraph import PresumedWarning, Puzzle

PUZZLES = [(3, "complete"), (3, "cyclic"), (4, "complete"), (4, "linear"), (4, "1>2,2>3,3>1,3>4")]


@pytest.mark.parametrize(("pegs", "rules"), PUZZLES)
def test_answers_agree_with_search_by_other_libraries(pegs, rules):
    puzzle = Puzzle(pegs, rules, disks=3)
    graph, states, facts = puzzle.to_networkx(), puzzle.states(), puzzle.graph()
    assert (len(graph), graph.size()) == (facts.states, facts.edges)
    assert graph.is_directed() == facts.directed
    matrix = shortest_path(puzzle.to_scipy(), unweighted=True)
    for row in random.Random(1).sample(range(len(states)), 5):
        start = states[row]
        assert set(graph[start]) == set(puzzle.neighbours(start))
        lengths = nx.single_source_shortest_path_length(graph, start)
        expected = [lengths.get(goal) for goal in states]
        assert [puzzle.distance(start, goal) for goal in states] == expected
        assert puzzle.distances(start, states).tolist() == expected
        assert puzzle.distances_from(start).tolist() == expected
        assert [None if np.isinf(length) else length for length in matrix[row]] == expected
        assert puzzle.census(start).tolist() == np.bincount(list(lengths.values())).tolist()
        goal = list(lengths)[-1]
        paths = sorted(nx.all_shortest_paths(graph, start, goal))
        assert sorted(list(each.states) for each in puzzle.solutions(start, goal)) == paths
        assert puzzle.count(start, goal) == len(paths)


def test_published_values():
    # OEIS A007664, A160002 and A143807.
    assert [Puzzle(4).distance(disks=n) for n in (6, 15, 20)] == [17, 129, 289]
    assert [Puzzle(4, "linear").distance(disks=n) for n in range(1, 6)] == [3, 10, 19, 34, 57]
    assert Puzzle(4).count(disks=7) == 2468


def test_results_have_the_fields_of_the_commands_json(hanoi_json):
    puzzle = Puzzle(4)
    assert puzzle.eccentricity("2143").to_dict() == hanoi_json("eccentricity -p 4 --from 2143")
    assert puzzle.middles(disks=4) == hanoi_json("count -p 4 -n 4 --middles")["middles"]
    assert [puzzle.frame_stewart(9)] == hanoi_json("frame-stewart -p 4 -n 9-9")
    solution = puzzle.solve(disks=6, seed=3).to_dict()
    solution["moves"] = [list(move) for move in solution["moves"]]
    assert solution == hanoi_json("solve -p 4 -n 6 --seed 3")
    facts = hanoi_json("graph -p 4 -n 3 --diameter --centre --mean-distance --distribution")
    facts["degrees"] = {row["degree"]: row["states"] for row in facts["degrees"]}
    asked = dict.fromkeys(["diameter", "centre", "mean_distance", "distribution"], True)
    assert puzzle.graph(3, **asked) == facts


@pytest.mark.parametrize(
    ("notation", "state"),
    [
        (None, "2 2 1"),
        (None, (2, 2, 1)),
        (None, ["2", "2", "1"]),
        (None, np.array([2, 2, 1], dtype=np.uint8)),
        (None, pd.Series([2, 2, 1], index=list("abc"))),
        (None, 221),
        ("pebl", [1, 2, 2]),
        ("gym", (1, 1, 0)),
        ("sage", "011"),
        ("letters", list("BBA")),
        ("stacks", [[3], [2, 1], []]),
        ("integer", np.int64(4)),
    ],
)
def test_every_form_of_a_state(notation, state):
    assert Puzzle(notation=notation).convert(state, "default", disks=3) == "221"


def test_an_unreachable_goal():
    puzzle = Puzzle(2, disks=2)
    assert (puzzle.distance(), puzzle.solve(), puzzle.solve(seed=1)) == (None, None, None)
    assert (puzzle.count(), list(puzzle.solutions()), puzzle.farthest()) == (0, [], [])
    assert puzzle.eccentricity().eccentricity is None


def test_a_presumed_length_warns_at_the_callers_line():
    with pytest.warns(PresumedWarning) as caught:
        length = Puzzle(5).distance(disks=40)
        assert Puzzle(5).distances(["1" * 40], "5" * 40).tolist() == [length]
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert Puzzle(5).solve(disks=40).optimality == "presumed"


def test_huge_integers_are_exact_and_can_be_shown():
    facts = Puzzle().graph(20_000)
    assert facts.states == 3**20_000
    assert len(repr(facts)) < 1000
    assert repr(Puzzle().solve(disks=20_000)).startswith("<Solution of <20000-bit")


def test_results_make_rows_for_pandas():
    table = pd.DataFrame([Puzzle(4).frame_stewart(n) for n in range(1, 5)])
    assert table["length"].tolist() == [1, 3, 5, 9]
    assert list(pd.DataFrame(Puzzle().solve(disks=3))) == ["disk", "source", "target"]


def test_a_solution_indexes_and_slices_like_a_list():
    solution = Puzzle().solve(disks=16)
    moves, states = list(solution), list(solution.states)
    assert len(moves) == len(solution) == 65535
    assert Puzzle().check(moves, disks=16).verdict == "optimal"
    assert Puzzle().check(states, disks=16, states=True).verdict == "optimal"
    ends = [None, 0, 7, -20_000, 10**30]
    for part in itertools.starmap(slice, itertools.product(ends, ends, [None, 3, -1, -7, 9001])):
        assert list(solution[part]) == moves[part]
        assert solution[part].length == len(moves[part])
    assert list(solution.states[::-5][3:9]) == states[::-5][3:9]
    assert solution[-1] == solution[np.int64(65534)] == next(reversed(solution)) == moves[-1]
    with pytest.raises(IndexError):
        solution[65535]


def test_a_solution_too_long_for_len():
    solution = Puzzle().solve(disks=64)
    assert solution and solution.length == 2**64 - 1
    # Move k takes the disk that is one more than the number of twos in k.
    assert [move.disk for move in solution[10**18 - 1 : 10**18 + 2]] == [19, 1, 2]
    assert solution[10**18 :][5] == solution[10**18 + 5]
    with pytest.raises(OverflowError, match=r"\.length"):
        len(solution)
