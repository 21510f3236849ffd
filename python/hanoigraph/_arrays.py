"""To and from NumPy, which is slow to import and so is loaded only with this module."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray


def columns(starts: Any, goals: Any, notation: str, pegs: int) -> tuple[Any, Any]:
    """Both sides of a batch as the engine takes them."""
    starts, goals, are_numbers = _rows(starts), _rows(goals), "integer" in notation
    if not are_numbers:
        # Beside a matrix, a flat list of numbers is one state, as NumPy would broadcast it.
        if _is_flat(goals) and _is_matrix(starts):
            goals = [goals]
        elif _is_flat(starts) and _is_matrix(goals):
            starts = [starts]
    if pegs <= 9 and not are_numbers:
        starts, goals = _digits(starts), _digits(goals)
    return _packed(starts, are_numbers), _packed(goals, are_numbers)


def _rows(states: Any) -> Any:
    if hasattr(states, "__array__"):
        if np.ma.is_masked(states):
            return states.tolist()
        return np.atleast_1d(np.asarray(states))
    if isinstance(states, str | bytes | set | frozenset | dict) or not isinstance(states, Iterable):
        return [states]
    return list(states)


def _is_flat(rows: Any) -> bool:
    return len(rows) > 0 and (rows[0] is None or isinstance(rows[0], Integral))


def _is_matrix(rows: Any) -> bool:
    if len(rows) == 0:
        return getattr(rows, "ndim", 1) == 2
    return isinstance(rows[0], list | tuple | np.ndarray)


def _digits(rows: Any) -> Any:
    """An array of strings as a matrix, if they are all as many digits and none is a lone peg."""
    if not isinstance(rows, np.ndarray) or rows.dtype.kind != "U" or rows.ndim != 1:
        return rows
    width = rows.itemsize // 4
    digits = np.ascontiguousarray(rows).view(np.uint32).reshape(len(rows), width) - ord("0")
    return digits if width > 1 and digits.max(initial=0) <= 9 else rows


def _packed(rows: Any, are_numbers: bool) -> Any:
    """An array of the one type that the engine reads in bulk if that loses nothing, or a list."""
    if not isinstance(rows, np.ndarray):
        return rows
    dimensions, kind = (1, np.uint64) if are_numbers else (2, np.uint16)
    is_packable = rows.ndim == dimensions and rows.dtype.kind in "iu" and rows.size > 0
    # One pass finds both a negative number and one that is too large.
    if is_packable and 0 <= int(np.bitwise_or.reduce(rows, axis=None)) <= np.iinfo(kind).max:
        return np.ascontiguousarray(rows, dtype=kind)
    return rows.tolist()


def integers(data: bytearray) -> NDArray[np.int64]:
    """The engine's 64-bit numbers, without a copy."""
    return np.frombuffer(data, dtype=np.int64)


def lengths(data: bytearray, large: Iterable[tuple[int, int]] = ()) -> NDArray[Any]:
    """The engine's distances, with the `large` ones put in and those that are infinite masked."""
    found: NDArray[Any] = integers(data)
    is_unreachable = found < 0
    for row, length in large:
        found = found.astype(object, copy=False)
        found[row] = length
    return np.ma.masked_array(found, is_unreachable) if is_unreachable.any() else found
