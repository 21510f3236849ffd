"""From a start to a goal: distances, solutions and their number."""

from __future__ import annotations

from . import _native
from ._base import Base
from ._results import FrameStewart, Middle, Middles
from ._solution import Solution, Solutions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray

    from ._types import Progress, State, States


class Paths(Base):
    """The methods of `Puzzle` that go from a start to a goal."""

    def distance(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        prove: bool = False,
        progress: Progress = False,
    ) -> int | None:
        """The length of a shortest solution, or None if the goal cannot be reached.

        `prove` uses search alone. A length that is not proved comes with a `PresumedWarning`.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().distance("112", "221")
        5
        >>> Puzzle().distance(disks=100) == 2**100 - 1
        True
        """
        return self._engine.distance(start, goal, disks, prove, progress)

    def distances(
        self,
        starts: States,
        goals: States,
        *,
        disks: int | None = None,
        prove: bool = False,
        progress: Progress = False,
    ) -> NDArray[Any]:
        """Many distances at once, as a NumPy array.

        Each side is a matrix with a state in each row, or a list or column of states, or one state
        for all rows. If some goals cannot be reached, those rows are masked. The array holds
        64-bit integers, or Python's own if those are too small.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().distances([[1, 1, 1], [1, 1, 2]], [[3, 3, 3], [2, 2, 1]])
        array([7, 5])
        >>> Puzzle().distances(["111", "221", "133"], "333")
        array([7, 4, 1])
        """
        from . import _arrays

        starts, goals = _arrays.columns(starts, goals, self.notation, self.pegs)
        found = _native.distances(self._engine, starts, goals, disks, prove, progress)
        return _arrays.lengths(*found)

    def solve(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        regular: bool = False,
        seed: int | None = None,
        progress: Progress = False,
    ) -> Solution | None:
        """A shortest solution, the same on every run, or None if the goal cannot be reached.

        `seed` draws one uniformly at random. `regular` asks for one whose middle is regular.

        >>> from hanoigraph import Puzzle
        >>> for move in Puzzle().solve(disks=2):
        ...     print(move)
        disk 1: 1 -> 2
        disk 2: 1 -> 3
        disk 1: 2 -> 3
        """
        if seed is not None:
            every = self.solutions(start, goal, disks=disks, regular=regular, progress=progress)
            return every.sample(seed) if every else None
        problem = self._engine.problem(start, goal, disks)
        found = problem.solve(regular, progress)
        return found and Solution(self, found, (_again, (self, "solve", problem.ends(), regular)))

    def solutions(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        regular: bool = False,
        progress: Progress = False,
    ) -> Solutions:
        """Every shortest solution, as a lazy sequence; with `regular`, those with a regular middle.

        >>> from hanoigraph import Puzzle
        >>> [solution.states for solution in Puzzle().solutions("12", "21")]
        [['12', '13', '23', '21'], ['12', '32', '31', '21']]
        """
        problem = self._engine.problem(start, goal, disks)
        recipe = _again, (self, "solutions", problem.ends(), regular)
        return Solutions(self, problem.solutions(regular, progress), recipe)

    def count(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        regular: bool = False,
        progress: Progress = False,
    ) -> int:
        """The number of shortest solutions; with `regular`, of those with a regular middle.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(pegs=4).count(disks=4), Puzzle(pegs=4).count(disks=4, regular=True)
        (22, 20)
        """
        return self.solutions(start, goal, disks=disks, regular=regular, progress=progress).length

    def middles(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        progress: Progress = False,
    ) -> Middles:
        """The states just before the largest disk moves, from tower to tower under complete rules.

        >>> from hanoigraph import Puzzle
        >>> middles = Puzzle(pegs=4).middles(disks=4)
        >>> len(middles), middles.candidates
        (6, 8)
        >>> [middle.state for middle in middles if not middle.regular]
        ['2321', '3231']
        """
        records, candidates = self._engine.problem(start, goal, disks).middles(progress)
        middles = Middles(map(Middle._of, records))
        middles.candidates = candidates
        return middles

    def frame_stewart(
        self, disks: int | None = None, *, prove: bool = False, progress: Progress = False
    ) -> FrameStewart:
        """The Frame–Stewart length and its best splits. `prove` confirms it by search.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(pegs=4).frame_stewart(8)
        FrameStewart(pegs=4, disks=8, length=33, splits=[4, 5], optimality='proved')
        """
        return FrameStewart._of(self._engine.frame_stewart(disks, prove, progress))

    def tour(self, disks: int | None = None) -> Solution:
        """The grand tour: from end to end of three pegs in a row, through every state once.

        >>> from hanoigraph import Puzzle
        >>> list(Puzzle().tour(2).states)
        ['11', '21', '31', '32', '22', '12', '13', '23', '33']
        """
        found = self._engine.problem(None, None, disks).tour()
        return Solution(self, found, (Paths.tour, (self, disks)))


def _again(puzzle: Paths, method: str, ends: tuple[str, str, int], regular: bool) -> Any:
    """Answer a question once more, for pickle."""
    start, goal, disks = ends
    return getattr(puzzle, method)(start, goal, disks=disks, regular=regular)
