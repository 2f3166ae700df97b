"""How the inner loops run: compiled by numba, on every core."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
SHORTEST_PART, LONGEST_PART = 150e-6, 0.1  # seconds; waking a thread takes a third of the first

# Called between the parts of long work, on the thread that asked for it. It may raise to stop it.
heartbeat: ContextVar[Callable[[], object]] = ContextVar("heartbeat", default=lambda: None)


def _compiler(**options: Any) -> Callable[[Function], Function]:
    def compile_lazily(function: Any) -> Any:
        jit: Any = numba.njit
        try:
            return jit(function, nogil=True, error_model="numpy", cache=True, **options)
        except RuntimeError:  # no writable folder for the cache
            return jit(function, nogil=True, error_model="numpy", **options)

    return compile_lazily


compiled = _compiler()
# For loops that allocate nothing: without reference counts, threads do not fight over them.
kernel = _compiler(_nrt=False)
inlined = _compiler(_nrt=False, forceinline=True)


def _start_helpers() -> None:
    global _helpers
    _helpers = ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="vqviz")


_helpers: ThreadPoolExecutor
_start_helpers()
if hasattr(os, "register_at_fork"):  # threads do not survive a fork
    os.register_at_fork(after_in_child=_start_helpers)


class Crew:
    """Shares a job that recurs among the cores, in as many parts as its last duration justifies.

    The caller works too and never waits for a helper that has not begun, so one visitor's long
    job cannot hold up another's.
    """

    def __init__(self, multiplications: float) -> None:
        self.seconds = multiplications * 0.5e-9  # a first guess

    def share(self, job: Callable[[int, int], Result], count: int) -> list[Result]:
        """Call job(first, last) on ranges that cover 0..count. Results come in any order."""
        each = max(min(self.seconds / SHORTEST_PART, 8), self.seconds / LONGEST_PART / CORES)
        parts = min(int(each) * CORES, count)
        if parts < 2:
            began = time.perf_counter()
            only = job(0, count)
            self.seconds = time.perf_counter() - began
            return [only]
        waiting = [(count * k // parts, count * (k + 1) // parts) for k in range(parts)]
        ranges, results = iter(waiting), []

        def drain(between: Callable[[], object] = lambda: None) -> float:
            began = time.perf_counter()
            for first, last in ranges:
                results.append(job(first, last))
                between()
            return time.perf_counter() - began

        helping = [_helpers.submit(drain) for _ in range(min(parts, CORES) - 1)]
        try:
            self.seconds = drain(heartbeat.get())
        finally:
            waiting.clear()  # if the caller gives up, so do the helpers
        self.seconds += sum(helper.result() for helper in helping if not helper.cancel())
        return results
