"""Setting problems, and grading the answers."""

from __future__ import annotations

from . import _native
from ._base import Base
from ._results import Generated, Grade

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Attempt, Progress, State


class Attempts(Base):
    """The methods of `Puzzle` for those who test someone on it."""

    def check(
        self,
        attempt: Attempt,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        states: bool = False,
        each_move: bool = False,
        last_complete: bool = False,
        distances: bool = True,
        progress: Progress = False,
    ) -> Grade:
        """Grade an attempt. The grade is true if the attempt solves the problem.

        The attempt is text, such as a model's whole response, or a list of (disk, from, to) or
        (from, to). With `states` it gives the state after each move. None and NaN are no answer.

        `each_move` adds the measures of each move. `last_complete` grades a text's last complete
        draft rather than its last. Without `distances` nothing is searched, and a shortest
        solution is only `solved`.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().check("1. A -> B\\n2. A -> C\\n3. B -> C", disks=2)
        Grade(verdict='optimal', moves=3, optimal_length=3, final_distance=0)
        >>> grade = Puzzle().check([(1, 3), (1, 3)], disks=2)
        >>> grade.first_detour, grade.first_illegal, grade.illegal_reason
        (1, 2, 'disk 2 cannot go onto the smaller disk 1 on peg 3')
        """
        options = states, each_move, last_complete, distances
        return Grade._of(self._engine.check(attempt, start, goal, disks, options, progress))

    def generate(
        self,
        count: int = 1,
        *,
        disks: int | None = None,
        seed: int = 0,
        start: State | None = None,
        goal: State | None = None,
        distance: int | None = None,
        unique: bool = False,
        largest_moves: int = 0,
        progress: Progress = False,
    ) -> list[Generated]:
        """Random problems, each with its true optimum. A seed gives the same on every machine.

        `start` or `goal` fixes that end. `distance` is the exact length of a shortest solution,
        `unique` asks that there be only one, and `largest_moves` is the fewest times that the
        largest disk must move.

        >>> from hanoigraph import Puzzle
        >>> problems = Puzzle(pegs=4).generate(3, disks=5, distance=9, seed=7)
        >>> [Puzzle(pegs=4).distance(problem.start, problem.goal) for problem in problems]
        [9, 9, 9]
        """
        problem = self._engine.problem(start, goal, disks)
        fixed, kind = (start is not None, goal is not None), (distance, unique, largest_moves)
        records = _native.generate(problem, count, seed, fixed, kind, progress)
        return list(map(Generated._of, records))

    def to_pddl(
        self, start: State | None = None, goal: State | None = None, *, disks: int | None = None
    ) -> str:
        """A problem in PDDL, for the domain `hanoigraph.PDDL_DOMAIN`.

        >>> from hanoigraph import Puzzle, Task
        >>> print(Task(Puzzle().to_pddl("12", "22")).plan(), end="")
        (move d1 peg1 d2)
        """
        return _native.write_pddl(self._engine.problem(start, goal, disks))

    def to_asp(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        progress: Progress = False,
    ) -> str:
        """A problem on four pegs as ASP facts, with the shortest length as its horizon.

        >>> from hanoigraph import Puzzle
        >>> "steps(5)." in Puzzle(pegs=4).to_asp(disks=3)
        True
        """
        return _native.write_asp(self._engine.problem(start, goal, disks), progress)
