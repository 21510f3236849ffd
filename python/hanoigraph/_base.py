"""What a puzzle is made of."""

from __future__ import annotations

import os

from . import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ._types import Peg

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)


class Base:
    """The settings of a `Puzzle`, and the engine that they make."""

    def __init__(
        self,
        pegs: int = 3,
        rules: str | Iterable[tuple[Peg, Peg]] = "complete",
        *,
        disks: int | None = None,
        notation: str | None = None,
        threads: int | None = None,
        memory: float | str | None = None,
    ) -> None:
        if not isinstance(rules, str):
            rules = ",".join(f"{source}>{target}" for source, target in rules)
        self._engine = _native.Engine(pegs, rules, disks, notation, threads, memory)
        self._settings = self._engine.settings()

    @property
    def pegs(self) -> int:
        """The number of pegs."""
        return int(self._settings["pegs"])

    @property
    def rules(self) -> str:
        """The name of the rules if they have one, and otherwise their arcs.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(rules=[(1, 2), (2, 3), (3, 1)]).rules
        'cyclic'
        """
        return str(self._settings["rules"])

    @property
    def notation(self) -> str:
        """The convention for every state and peg."""
        return str(self._settings["notation"] or "default")

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._settings.items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def __eq__(self, other: object) -> bool:
        return self._settings == other._settings if isinstance(other, Base) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._settings.values()))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Base.__init__(self, **self._settings)
