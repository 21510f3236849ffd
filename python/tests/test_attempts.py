"""Grading and generating."""

import pickle

import numpy as np
import pandas as pd
import pytest

from hanoigraph import PDDL_DOMAIN, Puzzle, Task

BEST = [(1, 1, 2), (2, 1, 3), (1, 2, 3)]


@pytest.mark.parametrize(
    "attempt",
    [
        BEST,
        np.array(BEST),
        iter(BEST),
        Puzzle().solve(disks=2),
        [list(move) for move in BEST],
        [move[1:] for move in BEST],
        [("A", "B"), ("a", "c"), ("2", "3")],
        [f"Move disk {d} from Peg {a} to Peg {b}" for d, a, b in BEST],
        ["11", "21", "23", "33"],
        "Sure!\n```\nmoves = [[1,1,2],[2,1,3],[1,2,3]]\n```\n\ud83d",
    ],
    ids=range(10),
)
def test_every_form_of_an_attempt(attempt):
    grade = Puzzle().check(attempt, disks=2)
    assert grade and (grade.verdict, grade.moves) == ("optimal", 3)


@pytest.mark.parametrize(
    ("attempt", "verdict", "code"),
    [
        (None, "unreadable", None),
        (float("nan"), "unreadable", None),
        (pd.NA, "unreadable", None),
        ([(1, 1, 2), (1, 2, 3, 4)], "unreadable", None),
        ([], "unfinished", None),
        ([(1, 1, 65538)], "illegal", "no_such_peg"),
        ([(1, -1, 3)], "illegal", "no_such_peg"),
        ([(0, 1, 3)], "illegal", "no_such_disk"),
        ([(2**32 + 1, 1, 3)], "illegal", "no_such_disk"),
        ([(2, 1, 3)], "illegal", "wrong_disk"),
    ],
)
def test_failed_attempts(attempt, verdict, code):
    grade = Puzzle().check(attempt, disks=2)
    assert not grade and (grade.verdict, grade.illegal_code) == (verdict, code)


@pytest.mark.parametrize("form", [list, str])
def test_pegs_count_from_0_only_if_no_notation_is_named(form):
    attempt = form([[1, 0, 1], [2, 0, 2], [1, 1, 2]])
    assert Puzzle().check(attempt, disks=2).read_from_0
    assert Puzzle(notation="default").check(attempt, disks=2).verdict == "illegal"
    assert Puzzle(notation="from-0").check(attempt, disks=2).verdict == "optimal"


def test_each_move_of_a_log_of_states():
    states = [(3, 1), (2, 1), (2, 3), (3, 3)]
    grade = Puzzle().check(states, disks=2, states=True, each_move=True)
    assert pd.DataFrame(grade.each_move)["effect"].tolist() == ["sideways"] + ["closer"] * 3
    assert Puzzle().check(BEST, disks=2, distances=False).verdict == "solved"


def test_generated_problems_are_seeded_and_as_asked():
    puzzle = Puzzle(4, disks=4)
    problems = puzzle.generate(5, seed=3, goal=4, distance=6, unique=True)
    assert problems == puzzle.generate(5, seed=3, goal=4, distance=6, unique=True)
    assert problems != puzzle.generate(5, seed=4, goal=4, distance=6, unique=True)
    for problem in problems:
        (solution,) = puzzle.solutions(problem.start, problem.goal)
        assert (problem.goal, solution.length, problem.optimal_length) == ("4444", 6, 6)


def test_grades_and_problems_are_the_commands(hanoi_json):
    text = "1 2\n2 3\n1 3"
    expected = hanoi_json("check -p 4 -n 3 --each-move", stdin=text)
    for row in expected["each_move"]:
        row["from"], row["to"] = int(row["from"]), int(row["to"])
    assert Puzzle(4).check(text, disks=3, each_move=True) == expected
    assert Puzzle(4).generate(disks=5, seed=7) == [hanoi_json("generate -p 4 -n 5 --seed 7")]


def test_a_task_keeps_its_own_names(hanoi, tmp_path):
    text = Puzzle().to_pddl("112", "221").replace("peg", "post")
    (tmp_path / "problem.pddl").write_text(text)
    task = pickle.loads(pickle.dumps(Task("\ufeff" + text, PDDL_DOMAIN)))
    assert task.plan() == hanoi("solve --problem", tmp_path / "problem.pddl").stdout
    assert "post" in task.plan() and task.check(task.plan()).verdict == "optimal"


def test_a_task_is_solved_to_its_nearest_goal():
    task = Task("on0(5,3). on0(6,1). ongoal(6,5).")
    assert len(task.goals) == 4 and task.solve().states == ["13", "33"]
    assert task.check([(3, 2), (1, 2)]).verdict == "solved"
    with pytest.raises(MemoryError):
        Task(Puzzle().to_pddl(disks=60)).plan()


def test_a_terminals_colour_codes_are_no_part_of_an_answer():
    text = "\x1b[32mMove disk 1 from peg 1 to peg 2\x1b[0m\n\x1b[1;31m1 -> 3\x1b[0m\n2 -> 3"
    assert Puzzle().check(text, disks=2).verdict == "optimal"
