"""One shortest solution, and all of them."""

from __future__ import annotations

from . import _native
from ._picture import Picture
from ._results import Move, brief
from ._sequences import LazySequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, Unpack

    from ._base import Base
    from ._types import Look, Optimality, Progress

    # A function and the arguments with which it makes an object again, as pickle takes them.
    _Recipe: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]

# The moves that are fetched at a time.
_BATCH = 1 << 14

# Search gives no longer solutions, so a longer one comes from a formula and is quick to find again.
_MOST_PICKLED_MOVES = 1 << 20

# The moves that a notebook shows as boards.
_SHOWN_MOVES = 31


class Solution(LazySequence[Move]):
    """A shortest solution: a lazy sequence of moves that can be entered anywhere.

    >>> from hanoigraph import Puzzle
    >>> solution = Puzzle().solve(disks=64)
    >>> solution
    <Solution of 18446744073709551615 moves, proved shortest>
    >>> solution[2**63 - 1]
    Move(disk=64, source=1, target=3)
    >>> solution.states[2**63][-4:]
    '2223'
    """

    def __init__(self, puzzle: Base, native: _native.Solution, recipe: _Recipe | None) -> None:
        super().__init__(native.moves, range(native.length), _BATCH)
        self._puzzle = puzzle
        self._native = native
        self._recipe = recipe

    @property
    def optimality(self) -> Optimality:
        """`proved` by a theorem or by search, or `presumed`."""
        return self._native.optimality

    @property
    def states(self) -> LazySequence[str]:
        """The state after 0, 1, 2, … moves.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().solve(disks=2).states
        ['11', '21', '23', '33']
        """
        batch = 16 * _BATCH // (16 + self._native.disks)
        return LazySequence(self._native.states, range(self.length + 1), batch)

    def to_dict(self) -> dict[str, Any]:
        """The solution as the command's JSON has it, with every move.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().solve(disks=1).to_dict()
        {'length': 1, 'optimality': 'proved', 'moves': [Move(disk=1, source=1, target=3)]}
        """
        return {"length": self.length, "optimality": self.optimality, "moves": list(self)}

    def draw(self, *, skip: int = 0, take: int | None = None, **look: Unpack[Look]) -> Picture:
        """A strip of boards or, with `animate=True` or as a GIF, one board whose disks move.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().solve(disks=20).draw(skip=1000, take=11)
        <Picture>
        """
        return Picture(_native.draw_solution(self._native, skip, take), look)

    def __repr__(self) -> str:
        moves = "1 move" if self.length == 1 else f"{brief(self.length)} moves"
        return f"<Solution of {moves}, {self.optimality} shortest>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        title = repr(self)[1:-1]
        if self.length > _SHOWN_MOVES:
            title += f": the first {_SHOWN_MOVES // 2}"
        take = _SHOWN_MOVES // 2 if self.length > _SHOWN_MOVES else None
        try:
            return self.draw(take=take, title=title)._repr_mimebundle_()
        except MemoryError:  # The board is too large to draw, so the notebook shows the repr.
            return {}

    def __reduce__(self) -> _Recipe:
        if self._recipe and self.length > _MOST_PICKLED_MOVES:
            return self._recipe
        return _listed, (self._puzzle, self._native.listing())


def _listed(puzzle: Base, listing: Any) -> Solution:
    return Solution(puzzle, _native.Solution(puzzle._engine, listing), None)


class Solutions(LazySequence[Solution]):
    """Every shortest solution of a problem, as a lazy sequence in a fixed order.

    >>> from hanoigraph import Puzzle
    >>> solutions = Puzzle(pegs=4).solutions(disks=7)
    >>> solutions
    <2468 shortest solutions>
    >>> solutions[1000].length
    25
    """

    def __init__(self, puzzle: Base, native: _native.Solutions | None, recipe: _Recipe) -> None:
        def ranked(rank: int, _take: int) -> list[Solution]:
            assert native is not None
            return [Solution(puzzle, native.get(rank), (_ranked, (recipe, rank)))]

        super().__init__(ranked, range(native.count if native else 0), 1)
        self._puzzle = puzzle
        self._native = native
        self._recipe = recipe

    def sample(self, seed: int) -> Solution:
        """One drawn uniformly at random. A seed draws the same one on every machine.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(pegs=4).solutions(disks=7).sample(seed=1).length
        25
        """
        if self._native is None:
            raise ValueError("no moves lead to the goal")
        return Solution(self._puzzle, self._native.sample(seed), (Solutions.sample, (self, seed)))

    def by_largest_moves(self, *, progress: Progress = False) -> dict[int, int]:
        """How many of them move the largest disk each number of times.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().solutions("12", "21").by_largest_moves()
        {1: 1, 2: 1}
        """
        return self._native.by_largest_moves(progress) if self._native else {}

    def __repr__(self) -> str:
        return f"<{brief(self.length)} shortest solution{'s' * (self.length != 1)}>"

    def __reduce__(self) -> _Recipe:
        return self._recipe


def _ranked(recipe: _Recipe, rank: int) -> Solution:
    solutions: Solutions = recipe[0](*recipe[1])
    return solutions[rank]
