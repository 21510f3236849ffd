"""A line on standard error that follows a long call."""

from __future__ import annotations

import sys
import time


class Line:
    """Shows progress from the second second on, in a terminal or a notebook."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._next = 1.0
        self._width = 0

    def __call__(self, unit: str, done: int, total: int | None) -> None:
        seconds = time.monotonic() - self._began
        if seconds < self._next:
            return
        self._next = seconds + 0.25
        text = f"{seconds:.0f} s"
        if total:
            text += f" [{'=' * (30 * min(done, total) // total):30}] {done:,} of {total:,} {unit}"
        elif unit:
            text += f" {done:,} {unit}"
        self._write(text)

    def clear(self) -> None:
        """Wipe the line, if it was ever shown."""
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)
