"""Names for type checkers. The package never imports this: `typing` would double its load time."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

from numpy.typing import NDArray

Peg: TypeAlias = SupportsIndex | str
State: TypeAlias = (
    str | SupportsIndex | Sequence[Peg | None] | Sequence[Sequence[SupportsIndex]] | NDArray[Any]
)
States: TypeAlias = State | Iterable[State]
Attempt: TypeAlias = str | Iterable[Sequence[Peg]] | Iterable[State] | None
Progress: TypeAlias = bool | Callable[[str, int, int | None], object]
Path: TypeAlias = str | os.PathLike[str]
Optimality: TypeAlias = Literal["proved"] | Literal["presumed"]


class Look(TypedDict, total=False):
    """How a picture looks. Each kind of picture uses the options that apply to it."""

    size: int
    theme: Literal["light", "dark"]
    title: str | None
    legend: bool
    labels: Literal["auto", "digits", "boards", "none"]
    turn: float | None
    tilt: float | None
    animate: bool
    seconds: float | None
    log: bool
