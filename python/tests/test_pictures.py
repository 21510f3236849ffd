"""Pictures and exports, against the command's files."""

import base64
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from hanoigraph import Puzzle


@pytest.mark.parametrize(
    ("picture", "line"),
    [
        (Puzzle(4).draw(disks=3, show="outer", turn=30), "graph -p 4 -n 3 --show outer --turn 30"),
        (Puzzle().draw("112", "221", theme="dark"), "graph --from 112 --to 221 --theme dark"),
        (Puzzle().draw_sheet([1, 2], title='<b>&"'), 'graph --sheet 1,2 --title <b>&"'),
        (Puzzle().draw_tour(3, seconds=2), "tour -n 3 --seconds 2"),
        (Puzzle(notation="letters").draw_board("ABB"), "board --from ABB --notation letters"),
        (Puzzle().solve(disks=9).draw(skip=9, take=3), "board -n 9 --skip 9 --take 3"),
        (Puzzle(4).draw_census(disks=4, log=True), "census -p 4 -n 4 --log"),
    ],
)
def test_pictures_are_the_commands(hanoi, tmp_path, picture, line):
    assert hanoi(f"draw {line} -o", tmp_path / "command.svg").returncode == 0
    picture.save(tmp_path / "python.svg")
    assert (tmp_path / "python.svg").read_bytes() == (tmp_path / "command.svg").read_bytes()


def test_attempts_change_the_graph():
    drawn = [Puzzle().draw(disks=2, attempts=["1 2"] * count).svg() for count in range(3)]
    assert len(set(drawn)) == 3


def test_a_notebook_shows_pictures_and_solutions():
    def shown(value):
        return DisplayFormatter().format(value)[0]

    for value in Puzzle().draw_board("221"), Puzzle().solve(disks=3), Puzzle().solve(disks=64):
        assert ElementTree.fromstring(shown(value)["image/svg+xml"]).tag.endswith("svg")
    assert base64.b64decode(shown(Puzzle(4).draw(disks=7))["image/png"]).startswith(b"\x89PNG")
    assert list(shown(Puzzle().solve(disks=500))) == ["text/plain"]


def test_exports_are_the_commands(hanoi, tmp_path):
    assert Puzzle(4).export(3) == hanoi("export -p 4 -n 3").stdout
    Puzzle().export(2, path=tmp_path / "graph.graphml")
    assert (tmp_path / "graph.graphml").read_text() == hanoi("export -n 2 --format graphml").stdout


def test_a_failed_save_harms_nothing(tmp_path):
    (tmp_path / "old.glb").write_text("old")
    with pytest.raises(ValueError, match="glb"):
        Puzzle().draw_board("1").save(tmp_path / "old.glb")
    with pytest.raises(FileNotFoundError):
        Puzzle().draw_board("1").save(tmp_path / "missing" / "new.svg")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
