"""Compiling the inner loops with numba."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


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
unsigned: Any = np.uintp  # an index that numba need not test for being negative
