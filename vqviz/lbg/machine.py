"""How the inner loops run: compiled by numba, on every core."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

CORES: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
# Waking a thread takes about as long as this many multiplications.
WORTH_A_THREAD = 200_000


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


def in_parts(job: Callable[[int, int], Result], count: int, cost: float) -> list[Result]:
    """Call job(first, last) on ranges that cover 0..count, on all cores if `cost` is worth it.

    The caller works too and never waits for a helper that has not begun, so one visitor's long
    job cannot hold up another's. Results come in no particular order.
    """
    if cost < WORTH_A_THREAD or CORES == 1 or count < 2:
        return [job(0, count)]
    parts = min(count, CORES * min(1 + int(cost // (10 * WORTH_A_THREAD)), 8))
    ranges = iter([(count * k // parts, count * (k + 1) // parts) for k in range(parts)])

    def drain(shared: Iterable[tuple[int, int]]) -> list[Result]:
        return [job(first, last) for first, last in shared]

    helping = [_helpers.submit(drain, ranges) for _ in range(CORES - 1)]
    results = drain(ranges)
    for helper in helping:
        if not helper.cancel():
            results += helper.result()
    return results
