"""A file is written whole or not at all."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("draw graph -p 4 -n 30 -o old.svg", 3, "--disks 9"),
        ("draw graph -n 30 --show solution -o old.svg", 3, "--disks 12"),
        ("draw graph -n 30 --labels digits -o old.svg", 3, "--disks 8"),
        ("draw graph -p 4 --sheet 1-12 -o old.svg", 3, "--disks 9"),
        ("draw graph -n 3 --size 1e9 -o old.svg", 3, "16000"),
        ("draw board -n 64 -o old.svg", 3, "--take 255"),
        ("export -p 4 -n 30 -o new.dot", 3, "--disks 17"),
        ("draw graph -n 3 -o new.jpg", 2, "svg, png, pdf, gif, glb"),
        ("export -n 3 -o old.svg", 2, "edges, dot, graphml, json, csv"),
        ("draw tour -n 3 --animate -o new.png", 2, "gif or svg"),
        ("draw tour -n 3 -o new.glb", 2, "graph"),
        ("draw tour -p 4 -n 3 -o old.svg", 2, "three pegs"),
        ("draw graph --from 121 --show middles -o old.svg", 2, "tower"),
        ("draw graph -n 3 -o missing/new.svg", 2, "missing"),
        ("draw board -p 2 -n 2 -o old.svg", 1, "no moves"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(hanoi, words, status, message):
    Path("old.svg").write_text("precious")
    assert message in hanoi(words, status).stderr
    assert os.listdir() == ["old.svg"]
    assert Path("old.svg").read_text() == "precious"


def test_a_write_that_fails_halfway_changes_nothing(hanoi):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("old.txt").write_text("precious")
    hanoi("export -n 8 -o old.txt", 2, preexec_fn=limit_files)
    assert os.listdir() == ["old.txt"]
    assert Path("old.txt").read_text() == "precious"


def test_an_interrupted_export_leaves_nothing(tmp_path):
    with subprocess.Popen(["hanoi", "export", "-n", "16", "-o", tmp_path / "a.txt"]) as export:
        while export.poll() is None and not os.listdir(tmp_path):
            time.sleep(0.001)
        export.terminate()
    assert export.returncode == -signal.SIGTERM
    assert os.listdir(tmp_path) == []


def test_a_replaced_file_keeps_its_links_and_permissions(hanoi):
    Path("real.svg").touch(0o600)
    Path("link.svg").symlink_to("real.svg")
    hanoi("draw graph -n 2 -o link.svg")
    assert Path("link.svg").is_symlink()
    assert Path("real.svg").read_text().startswith("<svg")
    assert Path("real.svg").stat().st_mode & 0o777 == 0o600
