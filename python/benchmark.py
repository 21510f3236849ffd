"""Times the installed package against its targets, and checks every answer.

    python python/benchmark.py [WORD ...]

Words pick the jobs whose names hold them. NetworkX is needed, and reasoning-gym for its job.
HANOI names the command to compare searches with; by default it is the `hanoi` on the PATH.
"""

import functools
import importlib.util
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from hanoigraph import Puzzle

# What was timed, the figure, and the target, both as text.
Rows = Iterator[tuple[str, str, str]]


def best(work: Callable[[], object], expected: object, runs: int = 5, calls: int = 1) -> float:
    """The least time of a call, in seconds."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        for _ in range(calls):
            answer = work()
        times.append((time.perf_counter() - began) / calls)
        assert np.array_equal(answer, expected), (answer, expected)  # type: ignore[arg-type]
    return min(times)


def output(*words: str) -> str:
    return subprocess.check_output(words, text=True)


def random_states(pegs: int, disks: int, rows: int) -> Any:
    """Starts and goals."""
    return np.random.default_rng(1).integers(1, pegs + 1, (2, rows, disks))


def digits(states: Any) -> list[str]:
    return [row.tobytes().decode() for row in (states + ord("0")).astype(np.uint8)]


def importing() -> Rows:
    program = "from time import perf_counter as t; a = t(); import hanoigraph; print(t() - a)"
    seconds = min(float(output(sys.executable, "-c", program)) for _ in range(10))
    yield "import hanoigraph", f"{seconds * 1e3:.1f} ms", "20 ms"


def one_distance() -> Rows:
    for pegs, disks in (3, 8), (4, 6):
        puzzle, (starts, goals) = Puzzle(pegs), random_states(pegs, disks, 100_000)
        expected = puzzle.distances(starts, goals).sum()
        for form, write in ("strings", digits), ("lists", np.ndarray.tolist):
            pairs = list(zip(write(starts), write(goals), strict=True))
            seconds = best(functools.partial(total, puzzle, pairs), expected) / len(pairs)
            yield (
                f"one distance, {pegs} pegs, {disks} disks, {form}",
                f"{seconds * 1e6:.2f} µs",
                "1 µs",
            )


def total(puzzle: Puzzle, pairs: list[tuple[Any, Any]]) -> int:
    return sum([puzzle.distance(start, goal) or 0 for start, goal in pairs])


def many_distances() -> Rows:
    for pegs, disks in (3, 8), (4, 6):
        starts, goals = random_states(pegs, disks, 1_000_000)
        texts = np.array(digits(starts)), np.array(digits(goals))
        expected = list(map(Puzzle(pegs).distance, digits(starts), digits(goals)))
        for form, pair in ("integers", (starts, goals)), ("strings", texts):
            seconds = best(functools.partial(first_call, pegs, "distances", *pair), expected, 3)
            yield f"10^6 pairs, {pegs} pegs, {disks} disks, {form}", f"{seconds:.3f} s", "0.2 s"


def first_call(pegs: int, method: str, *arguments: object) -> object:
    return getattr(Puzzle(pegs), method)(*arguments)


def searching() -> Rows:
    for method, pegs, disks in ("distance", 4, 20), ("distance", 5, 14), ("eccentricity", 4, 18):
        start, goal = (digits(side)[0] for side in random_states(pegs, disks, 1))
        ends = {"--from": start} | ({"--to": goal} if method == "distance" else {})
        words = os.environ.get("HANOI", "hanoi"), method, "-p", str(pegs), *chain(*ends.items())
        expected = output(*words)
        command = functools.partial(output, *words)
        call = functools.partial(printed, pegs, method, *ends.values())
        # By turns, so that a busy spell of the machine slows both.
        times = [[best(work, expected, 1) for work in (call, command)] for _ in range(5)]
        ours, theirs = np.min(times, axis=0)
        name = f"{method}, {pegs} pegs, {disks} disks, over the command"
        yield name, f"{ours / theirs:.2f}×", "1.05×"


def printed(pegs: int, method: str, *states: str) -> str:
    answer = first_call(pegs, method, *states)
    return f"{getattr(answer, method, answer)}\n"


def checking() -> Rows:
    if not importlib.util.find_spec("reasoning_gym"):
        yield "check, beside reasoning-gym", "not installed", "20× faster"
        return
    gym = importlib.import_module("reasoning_gym").create_dataset("tower_of_hanoi", size=1)
    for disks in 4, 7, 16:
        puzzle = Puzzle(disks=disks)
        moves = list(puzzle.solve() or [])
        text = "\n".join("Move disk {} from Peg {} to Peg {}".format(*move) for move in moves)
        entry = {"metadata": {"num_disks": disks, "num_pegs": 3, "start_peg": 1, "target_peg": 3}}
        calls = 2 ** (16 - disks)
        peer = best(functools.partial(gym.score_answer, text, entry), 1.0, calls=calls)
        for form, attempt in ("a list", moves), ("text", text):
            ratio = peer / best(functools.partial(verdict, puzzle, attempt), "optimal", calls=calls)
            yield f"check, {len(moves)} moves as {form}", f"{ratio:.1f}× faster", "20× faster"


def verdict(puzzle: Puzzle, attempt: Any) -> str:
    return puzzle.check(attempt).verdict


def to_networkx() -> Rows:
    edges = list(Puzzle(4).to_networkx(8).edges)

    def add_edges() -> int:
        graph = nx.Graph()
        graph.add_edges_from(edges)
        return len(graph)

    ratio = best(lambda: len(Puzzle(4).to_networkx(8)), 4**8) / best(add_edges, 4**8)
    yield "to_networkx, 4 pegs, 8 disks, over add_edges_from", f"{ratio:.2f}×", "1.2×"


if __name__ == "__main__":
    for job in importing, one_distance, many_distances, searching, checking, to_networkx:
        if any(word in job.__name__ for word in sys.argv[1:] or [""]):
            for name, figure, target in job():
                print(f"{name:52} {figure:>14}   target {target}", flush=True)
