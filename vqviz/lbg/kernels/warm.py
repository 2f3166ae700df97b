"""Compiling every kernel ahead of need, so that a server's first picture does not wait for it."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from vqviz.lbg.kernels import compiler
from vqviz.lbg.kernels.fast_loops import search_chunks
from vqviz.lbg.record.repeated_tie import repeat_tie
from vqviz.lbg.train import train

_one_at_a_time, _done = threading.Lock(), threading.Event()


def compile_all(pause: Callable[[], None] = lambda: None) -> None:
    """Until it returns, other threads run small jobs as plain Python instead of waiting.

    The very first time, another process does the compiling, which would hog this one's GIL.
    Loading its work hogs it too, for less long, so that comes after `pause`.
    """
    with _one_at_a_time:
        if _done.is_set() or compiler.JIT_IS_OFF:
            return
        compiler.warming.add(threading.current_thread())
        try:
            if compiler.missing_from_disk(search_chunks):
                command = [sys.executable, "-m", "vqviz.lbg.kernels.warm"]
                with suppress(OSError):  # then this process compiles
                    subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True)
            pause()
            _use_every_kernel()
            _done.set()
        finally:
            compiler.warming.clear()


def _use_every_kernel() -> None:
    """The compiled code serves every dimension and size, so once is enough."""
    vectors = np.arange(128) ** 2
    train(vectors, 64, escape=True).explain()
    repeat_tie(train(vectors, 2, init="kmeans++"), 0, 2)


if __name__ == "__main__":
    _use_every_kernel()
