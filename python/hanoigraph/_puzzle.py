"""The one class that users make."""

from ._attempts import Attempts
from ._drawing import Drawing
from ._graphs import Graphs
from ._paths import Paths


class Puzzle(Paths, Graphs, Attempts, Drawing):
    """Pegs and rules, with a method for every command of `hanoi`.

    pegs: The number of pegs.
    rules: complete, linear, cyclic, star, or arcs as in "1>2,2>3,3>1" or [(1, 2), (2, 3), (3, 1)].
    disks: The number of disks for every call that names none.
    notation: A comma list of largest-first, from-0, letters, stacks and integer, or one of sage,
        pebl, gym, textarena, pddl and asp. By default: each disk's peg, smallest first, from 1.
    threads: The threads of a search; by default one for each core.
    memory: Bytes, or a size such as "2GiB"; by default three quarters of what is free.

    A state is a string or a sequence. The start defaults to the tower on the first peg, and the
    goal to the tower on the last. With `disks`, one peg means its tower. In a goal, "?" or None
    leaves a disk free.

    >>> puzzle = Puzzle(pegs=4)
    >>> puzzle.distance("2143", [4, 4, None, 4]), puzzle.distance(1, 2, disks=6)
    (6, 17)

    A puzzle keeps its tables from call to call. Threads may share it, and it pickles without its
    tables. A long call releases the GIL and stops on Ctrl-C. Its `progress` is True for a line on
    standard error, or a function of the unit, the count done and the total (or None).

    Bad input raises ValueError. A job past the memory budget or a limit raises MemoryError.
    """
