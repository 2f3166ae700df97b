"""Compiling the inner loops with numba. With NUMBA_DISABLE_JIT=1 they run as plain Python."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from vqviz.lbg.kernels.cache import SourceKeyedCache

Function = TypeVar("Function", bound=Callable[..., Any])

JIT_IS_OFF = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]
# Compiled code allocates nothing: without reference counts, threads do not fight over them.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

SMALL_JOB = 50_000  # squared differences: at most a few hundredths of a second in plain Python
warming: set[threading.Thread] = set()  # those that are in warm.compile_all


def kernel(function: Function) -> Function:
    """Compiled at its first call and kept on disk. Other threads run while it does."""
    compiled: Any = numba.njit(function, nogil=True, **_OPTIONS)
    if not JIT_IS_OFF:
        with suppress(RuntimeError):  # there is nowhere to keep it
            compiled._cache = SourceKeyedCache(function)
    return compiled


def inlined(function: Function) -> Function:
    """Compiled into each kernel that calls it. Called from Python, it is plain Python."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def better_plain(compiled: Any, job: int) -> bool:
    """Whether a job is done sooner as plain Python than by waiting for it to be compiled."""
    if not warming or job > SMALL_JOB or threading.current_thread() in warming:
        return False
    return not compiled.overloads


def soonest(compiled: Function, job: int) -> Function:
    """The kernel, or the same function uncompiled: they agree to the bit."""
    return compiled.py_func if better_plain(compiled, job) else compiled  # type: ignore[attr-defined]


def missing_from_disk(compiled: Any) -> bool:
    """Whether it has yet to be compiled, and can then be kept."""
    return isinstance(compiled._cache, SourceKeyedCache) and not compiled._cache.has_code()


unsigned: Any = np.uintp  # an index that numba need not test for being negative
