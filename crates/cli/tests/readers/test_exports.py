"""NetworkX reads each export, and finds the graph that the rules define."""

import csv
import itertools
import json
import math
from pathlib import Path

import networkx as nx
import pytest

READERS = {
    "edges": lambda path, kind: nx.read_edgelist(path, create_using=kind),
    "dot": lambda path, _: nx.nx_pydot.read_dot(path),
    "graphml": lambda path, _: nx.read_graphml(path),
    "json": lambda path, _: nx.node_link_graph(json.loads(Path(path).read_text())),
}


def by_definition(pegs, disks, allows, kind):
    graph = kind()
    for state in itertools.product(range(1, pegs + 1), repeat=disks):
        for disk, to in itertools.product(range(disks), range(1, pegs + 1)):
            if allows(state[disk], to) and not {state[disk], to} & set(state[:disk]):
                ends = state, (*state[:disk], to, *state[disk + 1 :])
                graph.add_edge(*(("," if pegs > 9 else "").join(map(str, end)) for end in ends))
    return graph


@pytest.mark.parametrize("extension", READERS)
@pytest.mark.parametrize(
    ("pegs", "disks", "rules", "allows", "kind"),
    [
        (4, 3, "complete", lambda a, b: a != b, nx.Graph),
        (3, 3, "cyclic", lambda a, b: b == a % 3 + 1, nx.DiGraph),
        (3, 2, "1>2,2>1,2>3", lambda a, b: (a, b) in [(1, 2), (2, 1), (2, 3)], nx.DiGraph),
        (10, 2, "linear", lambda a, b: abs(a - b) == 1, nx.Graph),
    ],
)
def test_the_graph_is_the_one_defined(hanoi, extension, pegs, disks, rules, allows, kind):
    hanoi(f"export -p {pegs} -n {disks} --rules {rules} -o graph.{extension}")
    read = READERS[extension](f"graph.{extension}", kind)
    expected = by_definition(pegs, disks, allows, kind)
    assert read.is_directed() == expected.is_directed()
    assert read.number_of_edges() == expected.number_of_edges()
    assert all(read.has_edge(*edge) for edge in expected.edges)
    assert len(read) == (len(expected) if extension == "edges" else pegs**disks)


@pytest.mark.parametrize(("pegs", "disks"), [(3, 8), (4, 2), (11, 2)])
def test_the_formats_agree_on_coordinates(hanoi, pegs, disks):
    def export(form):
        return hanoi(f"export -p {pegs} -n {disks} --format {form}").stdout

    header, *rows = csv.reader(export("csv").splitlines())
    assert len(header) == pegs
    exact = {state: list(map(float, point)) for state, *point in rows}
    graph = nx.node_link_graph(json.loads(export("json")))
    assert dict(graph.nodes(data="coordinates")) == exact
    for state, data in nx.parse_graphml(export("graphml")).nodes(data=True):
        assert [data[axis] for axis in "xyz"] == [*exact[state], 0][:3]
    if pegs <= 4:
        lengths = [math.dist(exact[a], exact[b]) for a, b in graph.edges]
        assert max(lengths) == pytest.approx(min(lengths))
