"""Our plans and problems, put to unified-planning's validator and to pyperplan."""

import json
from pathlib import Path

import pytest
from pyperplan.planner import search_plan, write_solution
from pyperplan.search import breadth_first_search
from unified_planning.engines import SequentialPlanValidator
from unified_planning.io import PDDLReader

DOMAIN = "set/domain.pddl"


def generate(hanoi, flags):
    listed = hanoi(f"generate {flags} --count 3 --seed 3 --format pddl -o set").stdout
    return [json.loads(line) for line in listed.splitlines()]


def is_valid(problem, plan):
    reader = PDDLReader()
    task = reader.parse_problem(DOMAIN, problem)
    return bool(SequentialPlanValidator().validate(task, reader.parse_plan_string(task, plan)))


@pytest.mark.parametrize("flags", ["-n 5 --largest-moves 2", "-p 4 -n 5", "-p 5 -n 4 --distance 6"])
def test_planners_agree_with_us(hanoi, flags):
    for problem in generate(hanoi, flags):
        file = problem["file"]
        theirs = search_plan(DOMAIN, file, breadth_first_search, None)
        assert len(theirs) == problem["optimal_length"]
        write_solution(theirs, "theirs.plan")
        assert hanoi(f"check --problem {file} theirs.plan").stdout.startswith("optimal")

        ours = hanoi(f"solve --problem {file}").stdout
        assert is_valid(file, ours)
        assert not is_valid(file, "\n".join(ours.splitlines()[:-1]))


@pytest.mark.parametrize(
    "goal", ["(on d1 d3)", "(on d2 peg1)", "(clear d4) (on d1 d2)", "(on d4 peg2) (clear peg1)"]
)
def test_partial_goals_mean_what_planners_take_them_to(hanoi, goal):
    for problem in generate(hanoi, "-n 4"):
        file = Path(problem["file"])
        file.write_text(file.read_text().split("(:goal")[0] + f"(:goal (and {goal})))")
        ours = hanoi(f"solve --problem {file}").stdout
        assert is_valid(str(file), ours)
        assert len(ours.splitlines()) == len(search_plan(DOMAIN, file, breadth_first_search, None))
