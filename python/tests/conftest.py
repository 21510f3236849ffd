import json
import subprocess
import sys

import pytest


@pytest.fixture
def hanoi():
    """Runs the command, and gives the finished process."""

    def run(line, *words, stdin=None):
        command = [sys.executable, "-m", "hanoigraph", *line.split(), *map(str, words)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True)

    return run


@pytest.fixture
def hanoi_json(hanoi):
    return lambda line, **more: json.loads(hanoi(line + " --format json", **more).stdout)
