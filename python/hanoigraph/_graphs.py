"""The whole graph: its facts, its layers around a state, and its forms for other tools."""

from __future__ import annotations

from itertools import chain

from ._base import Base
from ._results import Eccentricity, GraphFacts, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import numpy as np
    from networkx import Graph as _Graph
    from numpy.typing import NDArray
    from scipy.sparse import csr_array as _csr_array

    from ._types import Path, Progress, State

# What NetworkX takes for a node and for each direction of an edge.
_NETWORKX_BYTES = 450, 110

# The states whose edges are fetched at a time.
_BATCH = 256


class Graphs(Base):
    """The methods of `Puzzle` that concern the whole graph."""

    def census(
        self, start: State | None = None, *, disks: int | None = None, progress: Progress = False
    ) -> NDArray[np.int64]:
        """The number of states at distance 0, 1, 2, … from a state.

        States that cannot be reached are left out, and the sum is then below `pegs**disks`.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().census(disks=3)
        array([1, 2, 2, 4, 2, 4, 4, 8])
        """
        from ._arrays import integers

        return integers(self._engine.problem(start, None, disks).census(progress))

    def distances_from(
        self, start: State | None = None, *, disks: int | None = None, progress: Progress = False
    ) -> NDArray[Any]:
        """The distance to each state, in the order of `states`; masked where it is infinite.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().distances_from("11")
        array([0, 1, 1, 3, 3, 2, 3, 2, 3])
        """
        from ._arrays import lengths

        return lengths(self._engine.problem(start, None, disks).distances_from(progress))

    def eccentricity(
        self, start: State | None = None, *, disks: int | None = None, progress: Progress = False
    ) -> Eccentricity:
        """The distance to the farthest states, their number, and one of them.

        >>> from hanoigraph import Puzzle
        >>> far = Puzzle(pegs=4).eccentricity(disks=6)
        >>> far.eccentricity, Puzzle(pegs=4).distance("111111", far.witness)
        (17, 17)
        """
        return Eccentricity._of(self._engine.problem(start, None, disks).eccentricity(progress))

    def farthest(
        self, start: State | None = None, *, disks: int | None = None, progress: Progress = False
    ) -> list[str]:
        """The states farthest from a state; none if some state cannot be reached.

        >>> from hanoigraph import Puzzle
        >>> sorted(Puzzle().farthest("11"))
        ['12', '13', '22', '33']
        """
        return self._engine.problem(start, None, disks).farthest(progress)

    def graph(
        self,
        disks: int | None = None,
        *,
        diameter: bool = False,
        radius: bool = False,
        centre: bool = False,
        mean_distance: bool = False,
        distribution: bool = False,
        progress: Progress = False,
    ) -> GraphFacts:
        """Facts of the whole graph: its size at once, and on request those that need a search.

        >>> from hanoigraph import Puzzle
        >>> facts = Puzzle(pegs=4).graph(3, diameter=True)
        >>> facts.states, facts.edges, facts.diameter
        (64, 168, 5)
        """
        asked = diameter, radius, centre, mean_distance, distribution
        return GraphFacts._of(self._engine.graph(disks).facts(asked, progress))

    def states(self, disks: int | None = None) -> list[str]:
        """Every state, in the order of integer notation: the smallest disk changes fastest.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().states(2)
        ['11', '21', '31', '12', '22', '32', '13', '23', '33']
        """
        return self._engine.graph(disks).states().splitlines()

    def neighbours(self, state: State, *, disks: int | None = None) -> dict[str, Move]:
        """The states that one move reaches, each with that move.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().neighbours("11")
        {'21': Move(disk=1, source=1, target=2), '31': Move(disk=1, source=1, target=3)}
        """
        return dict(zip(*self._engine.problem(state, None, disks).neighbours(), strict=True))

    def is_regular(self, state: State, *, disks: int | None = None) -> bool:
        """Whether each disk that rests on another rests on the next larger one.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(pegs=4).is_regular("12234"), Puzzle(pegs=4).is_regular("12324")
        (True, False)
        """
        return self._engine.problem(state, None, disks).is_regular()

    def convert(self, state: State, notation: str, *, disks: int | None = None) -> str:
        """A state in another notation.

        >>> from hanoigraph import Puzzle
        >>> Puzzle().convert("221", "stacks")
        '[[3],[2,1],[]]'
        """
        return self._engine.problem(state, None, disks).start_in(notation)

    def export(
        self, disks: int | None = None, *, format: str | None = None, path: Path | None = None
    ) -> str | None:
        """The graph as edges, dot, graphml, json or csv: as text, or streamed to a file.

        The format defaults to the file's extension, or to edges.

        >>> from hanoigraph import Puzzle
        >>> print(Puzzle(rules="linear").export(1), end="")
        1 2
        2 3
        """
        return self._engine.graph(disks).export(format, path)

    def to_networkx(self, disks: int | None = None) -> _Graph:
        """The graph for NetworkX, with states as nodes; a DiGraph if any rule is one-way.

        >>> from hanoigraph import Puzzle
        >>> graph = Puzzle().to_networkx(2)
        >>> graph.number_of_edges(), list(graph["11"])
        (12, ['21', '31'])
        """
        import networkx

        native = self._engine.graph(disks)
        native.check_room(*_NETWORKX_BYTES)
        nodes = self.states(disks)
        batches = (native.edges(nodes, at, at + _BATCH) for at in range(0, len(nodes), _BATCH))
        graph = networkx.DiGraph() if native.directed else networkx.Graph()
        graph.add_nodes_from(nodes)
        graph.add_edges_from(chain.from_iterable(batches))
        return graph

    def to_scipy(self, disks: int | None = None) -> _csr_array:
        """The adjacency matrix, in the order of `states`: 1 where a move leads from row to column.

        >>> from hanoigraph import Puzzle
        >>> Puzzle(rules="cyclic").to_scipy(1).toarray()
        array([[0., 1., 0.],
               [0., 0., 1.],
               [1., 0., 0.]])
        """
        import numpy as np
        import scipy.sparse

        from ._arrays import integers

        begins, ends = map(integers, self._engine.graph(disks).arcs())
        size = len(begins) - 1
        # Some of SciPy's graph routines take only 32-bit indices.
        kind = np.int32 if max(size, len(ends)) < 2**31 else np.int64
        parts = np.ones(len(ends)), ends.astype(kind, copy=False), begins.astype(kind, copy=False)
        matrix = scipy.sparse.csr_array(parts, shape=(size, size))
        matrix.sort_indices()
        return matrix
