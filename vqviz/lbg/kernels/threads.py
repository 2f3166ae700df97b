"""Sharing a loop among the cores."""

import os
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

import numba

Result = TypeVar("Result")

CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
SHORTEST_PART, LONGEST_PART = 150e-6, 0.1  # seconds; waking a thread takes a third of the first

# Called between the parts of long work, on the thread that asked for it. It may raise to stop it.
heartbeat: ContextVar[Callable[[], object]] = ContextVar("heartbeat", default=lambda: None)


def _start_helpers() -> None:
    global _helpers
    _helpers = ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="vqviz")


_helpers: ThreadPoolExecutor
_start_helpers()
if hasattr(os, "register_at_fork"):  # threads do not survive a fork
    os.register_at_fork(after_in_child=_start_helpers)


class SharedLoop:
    """Shares a job that recurs among the cores, in parts sized by how long it last took.

    The caller works too and never waits for a helper that has not begun, so one visitor's long
    job cannot hold up another's. `executor.map` over equal parts has neither merit, and is slower.
    """

    def __init__(self, multiplications: float) -> None:
        self.seconds = multiplications * 0.5e-9  # a first guess

    def share(self, job: Callable[[int, int], Result], count: int) -> list[Result]:
        """Call job(first, last) on ranges that cover 0..count. Results come in any order."""
        if self.seconds < SHORTEST_PART:
            began = time.perf_counter()
            only = job(0, count)
            self.seconds = time.perf_counter() - began
            return [only]
        backlog, results = _Backlog(count, self.seconds), []

        def drain(from_front: bool, between: Callable[[], object]) -> float:
            began = time.perf_counter()
            while part := backlog.take(from_front):
                results.append(job(part.start, part.stop))
                between()
            return time.perf_counter() - began

        # From opposite ends, so that a core meets much the same vectors each time, in its cache.
        helpers = range(min(int(self.seconds / SHORTEST_PART), CORES - 1))
        # Weakly, since a cancelled call stays in a busy pool's queue with all that it holds.
        helping = [_helpers.submit(_help, weakref.ref(drain)) for _ in helpers]
        try:
            self.seconds = drain(True, heartbeat.get())
        finally:
            backlog.drop()  # if the caller gives up, so do the helpers
        self.seconds += sum(helper.result() for helper in helping if not helper.cancel())
        return results


def _help(weak_drain: Callable[[], Callable[..., float] | None]) -> float:
    drain = weak_drain()
    return drain(False, lambda: None) if drain else 0.0


class _Backlog:
    """What is left of a job. Its parts shrink as it does, so that the cores finish together."""

    def __init__(self, count: int, seconds: float) -> None:
        self.left, self.lock = range(count), threading.Lock()
        self.least = int(count * min(SHORTEST_PART / seconds, 0.5)) + 1
        self.most = int(count * LONGEST_PART / seconds) + 1

    def take(self, from_front: bool) -> range:
        with self.lock:
            left = self.left
            size = min(max(int(len(left) / (1.5 * CORES)), self.least), self.most)
            self.left = left[size:] if from_front else left[:-size]
        return left[:size] if from_front else left[-size:]

    def drop(self) -> None:
        with self.lock:
            self.left = range(0)
