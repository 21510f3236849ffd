"""The results. Their fields are those of the command's JSON."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterator, Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Self

    from ._types import Optimality

    class _Move(NamedTuple):
        disk: int
        source: int | str
        target: int | str
else:
    _Move = namedtuple("Move", ["disk", "source", "target"])


class Move(_Move):
    """A disk, the peg that it leaves and the peg that it enters. Disk 1 is the smallest.

    >>> print(Move(1, 1, 3))
    disk 1: 1 -> 3
    """

    __slots__ = ()

    def __str__(self) -> str:
        return f"disk {self.disk}: {self.source} -> {self.target}"


def brief(value: object) -> str:
    """A `repr` that stays short, even of an integer too long for Python to write."""
    if isinstance(value, int) and value.bit_length() > 256:
        return f"<{value.bit_length()}-bit integer>"
    if isinstance(value, list):
        return "[" + ", ".join([*map(brief, value[:8]), *["..."] * (len(value) > 8)]) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {brief(item)}" for key, item in value.items()) + "}"
    text = repr(value)
    return text if len(text) <= 200 else f"{text[:196]}...{text[-1]}"


class Record(Mapping[str, "Any"]):
    """A result with named fields. It is a mapping too, so pandas takes a list of them as rows.

    >>> from hanoigraph import Puzzle
    >>> far = Puzzle().eccentricity("111")
    >>> far.count, far["count"], list(far.to_dict())
    (8, 8, ['eccentricity', 'count', 'witness'])
    """

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Self:
        record = cls()
        record.__dict__ = fields
        return record

    def to_dict(self) -> dict[str, Any]:
        """The fields as a plain dictionary."""
        return dict(self.__dict__)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def _shown(self) -> Mapping[str, Any]:
        return self

    def __repr__(self) -> str:
        fields = (f"{name}={brief(value)}" for name, value in self._shown().items())
        return f"{type(self).__name__}({', '.join(fields)})"


class Eccentricity(Record):
    """The distance to the farthest states, their number and one of them.

    If some state cannot be reached, those are None, 0 and None.
    """

    eccentricity: int | None
    count: int
    witness: str | None


class Middle(Record):
    """The state just before the largest disk moves, and how many shortest solutions pass it."""

    state: str
    regular: bool
    solutions: int


class Middles(list[Middle]):
    """The middles of the shortest solutions. `candidates` counts the states that might be one."""

    candidates: int


class FrameStewart(Record):
    """A row of the Frame–Stewart table. A split is a best number of small disks to park."""

    pegs: int
    disks: int
    length: int
    splits: list[int]
    optimality: Optimality


class GraphFacts(Record):
    """Facts of the whole graph. Those from `diameter` on are there only if they were asked for.

    `degrees` maps a number of legal moves to the number of states that have it. `links` counts the
    moves of the largest disk. An infinite distance is None.
    """

    pegs: int
    disks: int
    states: int
    edges: int
    directed: bool
    strongly_connected: bool
    links_per_pair: int
    links: int
    degrees: dict[int, int] | None
    diameter: int | None
    radius: int | None
    centre: list[str]
    distance_sum: int | None
    mean_distance: float | None
    distribution: list[int]


class Grade(Record):
    """A graded attempt. Moves are numbered from 1, and `note` says why a distance is None.

    `each_move` is there only if it was asked for.
    """

    verdict: Literal["optimal", "solved", "unfinished", "illegal", "unreadable"]
    answer_form: Literal["complete", "cut_off", "elided", "program", "none"]
    moves: int
    legal_moves: int
    optimal_length: int | None
    optimality: Optimality | None
    final_distance: int | None
    final_state: str
    first_illegal: int | None
    illegal_code: str | None
    illegal_reason: str | None
    first_detour: int | None
    closer: int | None
    sideways: int | None
    farther: int | None
    first_wrong_board: int | None
    draft: int | None
    drafts: int
    read_from_0: bool
    note: str | None
    each_move: list[dict[str, Any]]

    @property
    def solved(self) -> bool:
        """Whether the attempt is a solution, shortest or not."""
        return self.verdict in ("optimal", "solved")

    def __bool__(self) -> bool:
        return self.solved

    def _shown(self) -> Mapping[str, Any]:
        names = ["verdict", "moves", "optimal_length", "final_distance", "first_detour"]
        names += ["first_illegal", "illegal_reason", "note"]
        return {name: self[name] for name in names if self[name] is not None}


class Generated(Record):
    """A generated problem. `start` and `goal` are its fields `from` and `to`."""

    id: int
    pegs: int
    disks: int
    rules: str
    from_stacks: list[list[int]]
    to_stacks: list[list[int]]
    optimality: Optimality
    optimal_length: int

    @property
    def start(self) -> str:
        """The start."""
        return str(self["from"])

    @property
    def goal(self) -> str:
        """The goal."""
        return str(self["to"])

    def _shown(self) -> Mapping[str, Any]:
        return {name: getattr(self, name) for name in ["id", "start", "goal", "optimal_length"]}
