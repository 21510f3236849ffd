"""The pictures of a puzzle."""

from __future__ import annotations

from collections.abc import Iterable

from . import _native
from ._base import Base
from ._picture import Picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Unpack

    from ._types import Attempt, Look, Progress, State


class Drawing(Base):
    """The methods of `Puzzle` that make a `Picture`."""

    def draw(
        self,
        start: State | None = None,
        goal: State | None = None,
        *,
        disks: int | None = None,
        show: str | Iterable[str] | None = None,
        attempts: Iterable[Attempt] = (),
        progress: Progress = False,
        **look: Unpack[Look],
    ) -> Picture:
        """The game graph. See `Picture` for the options of its look.

        `show` lists overlays: solution (the default, given a start or a goal), all, middles, outer
        and distance. One of `attempts` is drawn as a route, and several as a heat map.

        >>> from hanoigraph import Puzzle
        >>> picture = Puzzle(pegs=4).draw(disks=3, show="outer", theme="dark")
        >>> picture.render("png")[1:4]
        b'PNG'
        """
        if isinstance(attempts, str):
            attempts = [attempts]
        attempts = list(attempts)
        if show is None:
            show = [] if start is None and goal is None else ["solution"]
        words = show.replace(",", " ").split() if isinstance(show, str) else list(show)
        problem = self._engine.problem(start, goal, disks)
        return Picture(_native.draw_graph(self._engine, problem, words, attempts, progress), look)

    def draw_sheet(self, disks: Iterable[int], **look: Unpack[Look]) -> Picture:
        """The game graphs of several numbers of disks, side by side.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().draw_sheet(range(1, 7))
        <Picture>
        """
        return Picture(_native.draw_sheet(self._engine, list(disks), False), look)

    def draw_tour(self, disks: int | Iterable[int] | None = None, **look: Unpack[Look]) -> Picture:
        """The grand tour as a curve, or the tours of several numbers of disks side by side.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().draw_tour(2, size=200).render("gif")[:3]
        b'GIF'
        """
        if isinstance(disks, Iterable):
            return Picture(_native.draw_sheet(self._engine, list(disks), True), look)
        return Picture(_native.draw_tour(self._engine.problem(None, None, disks)), look)

    def draw_board(
        self, state: State | None = None, *, disks: int | None = None, **look: Unpack[Look]
    ) -> Picture:
        """One state as a board. `Solution.draw` gives a board for each move.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().draw_board("12231", title="Your move")
        <Picture>
        """
        return Picture(_native.draw_board(self._engine.problem(state, None, disks)), look)

    def draw_census(
        self,
        start: State | None = None,
        *,
        disks: int | None = None,
        progress: Progress = False,
        **look: Unpack[Look],
    ) -> Picture:
        """A plot of the number of states at each distance from a state.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(pegs=4).draw_census(disks=6, log=True)
        <Picture>
        """
        problem = self._engine.problem(start, None, disks)
        return Picture(_native.draw_census(problem, progress), look)
