"""Sequences whose items are made as they are asked for, however many there are."""

from __future__ import annotations

import operator
import sys
from collections.abc import Sequence
from itertools import chain

from ._results import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import SupportsIndex, TypeVar, overload

    _Item = TypeVar("_Item")


class LazySequence(Sequence["_Item"]):
    """A sequence that holds none of its items. Its slices are lazy too.

    >>> from hanoigraph import Puzzle
    >>> moves = Puzzle().solve(disks=64)
    >>> moves[2**63 :: 2].length
    4611686018427387904
    >>> moves[-2:] == [(2, 2, 3), (1, 1, 3)], moves[-2:] == [(2, 1, 3), (1, 2, 3)]
    (False, True)
    """

    def __init__(self, fetch: Callable[[int, int], list[_Item]], places: range, batch: int) -> None:
        """`fetch(skip, take)` gives up to `batch` items in a row, of which this has `places`."""
        self._fetch = fetch
        self._places = places
        self._batch = max(batch, 1)

    @property
    def length(self) -> int:
        """The number of items, which may be beyond what `len()` can give."""
        return self._places.index(self._places[-1]) + 1 if self._places else 0

    def __len__(self) -> int:
        if self.length > sys.maxsize:
            raise OverflowError("too many items for len() or a list; use .length, or a slice")
        return self.length

    def __bool__(self) -> bool:
        return bool(self._places)

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> _Item: ...
        @overload
        def __getitem__(self, index: slice) -> LazySequence[_Item]: ...
        def __getitem__(self, index: SupportsIndex | slice) -> _Item | LazySequence[_Item]: ...
    else:

        def __getitem__(self, index):
            return self._slice(index) if isinstance(index, slice) else self._item(index)

    def _slice(self, part: slice) -> LazySequence[_Item]:
        return LazySequence(self._fetch, self._places[part], self._batch)

    def _item(self, index: SupportsIndex) -> _Item:
        try:
            place = self._places[operator.index(index)]
        except IndexError:
            raise IndexError(f"index out of range: the length is {brief(self.length)}") from None
        return self._fetch(place, 1)[0]

    def _batches(self) -> Iterator[list[_Item]]:
        rest, step = self._places, self._places.step
        count = max(self._batch // abs(step), 1) if abs(step) < 256 else 1
        while rest:
            part, rest = rest[:count], rest[count:]
            first, last = sorted((part[0], part[-1]))
            yield self._fetch(first, last - first + 1)[::step]

    def __iter__(self) -> Iterator[_Item]:
        return chain.from_iterable(self._batches())

    def __reversed__(self) -> Iterator[_Item]:
        return iter(self[::-1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LazySequence | list | tuple):
            return NotImplemented
        length = other.length if isinstance(other, LazySequence) else len(other)
        return self is other or length == self.length and all(map(operator.eq, self, other))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return list, (list(self),)

    def __repr__(self) -> str:
        more = f", ... {brief(self.length)} in all" if self.length > 8 else ""
        return f"[{', '.join(map(brief, self[:8]))}{more}]"
