"""Threads, worker processes, progress, Ctrl-C and what an import loads."""

import copy
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from hanoigraph import Puzzle


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell ignores Ctrl-C in a background job, and so would these tests and their children."""
    old = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, old)


STARTS = ["".join(map(str, row)) for row in np.random.default_rng(3).integers(1, 5, (8, 13))]


def endless(**options):
    """A job that takes minutes in little memory."""
    return Puzzle(4).graph(10, distribution=True, **options)


def test_threads_share_a_puzzle():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Puzzle(4).distance, STARTS)) == list(map(Puzzle(4).distance, STARTS))


def test_workers_take_a_puzzle_and_return_solutions():
    puzzle = Puzzle(4, "star", threads=1, memory="1GiB")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(puzzle.solve, STARTS[:2])) == list(map(puzzle.solve, STARTS[:2]))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_searches_with_its_parents_puzzle():
    puzzle = Puzzle(4)

    def search():
        assert puzzle.distances(["11"] * 20_000, "44").sum() == 60_000
        assert puzzle.census(disks=13).sum() == 4**13

    search()
    child = multiprocessing.get_context("fork").Process(target=search, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize(
    "value",
    [
        Puzzle(4, "A>B,B>C", notation="letters", disks=2),
        Puzzle(4).middles(disks=4),
        Puzzle(4).solutions(disks=3),
        Puzzle().check("1 2", disks=2),
        Puzzle().solve(disks=4)[::-2],
        Puzzle().solve(disks=2).states,
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_pickle(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_long_solutions_pickle_without_their_moves():
    puzzle = Puzzle(disks=64)
    for solution in puzzle.solve(), puzzle.tour(), puzzle.solutions()[0], puzzle.solve(seed=1):
        assert pickle.loads(pickle.dumps(solution))[10**18] == solution[10**18]


def test_progress_is_reported_and_its_exception_ends_the_job():
    def report(unit, done, total):
        if unit:
            raise InterruptedError(done, total)

    with pytest.raises(InterruptedError) as caught:
        endless(progress=report)
    assert 0 <= caught.value.args[0] <= caught.value.args[1]


def test_a_puzzle_answers_rightly_after_a_stopped_search():
    def stop(*_):
        raise InterruptedError

    puzzle = Puzzle(4)
    with pytest.raises(InterruptedError):
        puzzle.distance(disks=24, prove=True, progress=stop)
    assert puzzle.distance(disks=17, prove=True) == 193


def test_another_thread_runs_and_ctrl_c_ends_the_job(capsys):
    threading.Timer(1.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(progress=True)
    shown = capsys.readouterr().err
    assert shown.startswith("\r1 s") and shown.endswith(" \r")


def test_ctrl_c_leaves_no_partial_export(tmp_path):
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        Puzzle(4).export(14, path=tmp_path / "edges.txt")
    deadline = time.monotonic() + 30
    while any(tmp_path.iterdir()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(tmp_path.iterdir())


def test_ctrl_c_ends_the_command():
    command = [sys.executable, "-m", "hanoigraph", "solve", "-n", "64"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert process.stderr.read() == b""


def test_a_first_distance_loads_no_slow_module():
    program = (
        "import sys; old = set(sys.modules); import hanoigraph; hanoigraph.Puzzle().distance('1');"
        "print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "hanoigraph" in loaded
    assert not {"numpy", "networkx", "scipy", "typing", "re"} & set(loaded)
