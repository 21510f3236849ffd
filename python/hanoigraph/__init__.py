"""Exact, fast answers for the Towers of Hanoi and its game graphs, on any number of pegs.

A state is the peg of each disk, smallest disk first, with pegs from 1. Start with `Puzzle`.

>>> Puzzle(pegs=4, rules="linear").distance("1111", "4444")
34
>>> Puzzle().solve(disks=64)[10**18]
Move(disk=1, source=3, target=1)
"""

from . import _native
from ._native import PDDL_DOMAIN, PresumedWarning
from ._picture import Picture
from ._puzzle import Puzzle
from ._results import (
    Eccentricity,
    FrameStewart,
    Generated,
    Grade,
    GraphFacts,
    Middle,
    Middles,
    Move,
    Record,
)
from ._sequences import LazySequence
from ._solution import Solution, Solutions
from ._task import Task

__all__ = [
    "PDDL_DOMAIN",
    "Eccentricity",
    "FrameStewart",
    "Generated",
    "Grade",
    "GraphFacts",
    "LazySequence",
    "Middle",
    "Middles",
    "Move",
    "Picture",
    "PresumedWarning",
    "Puzzle",
    "Record",
    "Solution",
    "Solutions",
    "Task",
]

__version__: str = _native.VERSION
