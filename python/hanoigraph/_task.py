"""A planner's problem."""

from __future__ import annotations

from . import _native
from ._puzzle import Puzzle
from ._results import Grade

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._solution import Solution
    from ._types import Attempt, Progress


class Task:
    """The puzzle in the text of a PDDL or ASP problem. A domain defaults to the classical one.

    `puzzle` has its pegs and disks, and `start` is its first state. `goals` are the ways to meet
    its goal: a fact such as `(on d1 d2)` names no peg, and so stands for one goal on each.

    >>> from hanoigraph import Task
    >>> task = Task("on0(5,1). on0(6,5). ongoal(5,4). ongoal(6,5).")
    >>> task.puzzle.pegs, task.start, task.goals
    (4, '11', ['44'])
    >>> task.check(task.plan()).verdict
    'optimal'
    """

    def __init__(
        self,
        problem: str,
        domain: str | None = None,
        *,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self._texts = problem, domain
        self._native = _native.Task(problem, domain)
        pegs, disks, self.start, self.goals = self._native.ends()
        self.puzzle = Puzzle(pegs, disks=disks, threads=threads, memory=memory)

    def solve(self, *, progress: Progress = False) -> Solution | None:
        """A shortest solution to the nearest of the goals, or None if none can be reached."""
        goal = self._native.nearest_goal(self.puzzle._engine, progress)
        return self.puzzle.solve(self.start, goal, progress=progress)

    def plan(self, *, progress: Progress = False) -> str | None:
        """That solution as a plan, in the problem's own language and names."""
        found = self.solve(progress=progress)
        return None if found is None else self._native.plan(self.puzzle._engine, found._native)

    def check(
        self, attempt: Attempt, *, each_move: bool = False, progress: Progress = False
    ) -> Grade:
        """Grade a plan, or anything else that `Puzzle.check` reads."""
        return Grade._of(self._native.check(self.puzzle._engine, attempt, each_move, progress))

    def __repr__(self) -> str:
        return f"<Task from {self.start!r} on {self.puzzle.pegs} pegs>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._native = _native.Task(*self._texts)
