import shlex
import subprocess

import pytest


@pytest.fixture
def hanoi(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(words, status=0, **options):
        command = ["hanoi", *shlex.split(words)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert done.returncode == status, done.stderr
        return done

    return run
