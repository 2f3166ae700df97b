"""Long work: shown while it runs, dropped when the visitor moves on, and remembered after."""

import dataclasses
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import cachetools
import numpy as np
import streamlit as st

from vqviz.experiment import datasets
from vqviz.experiment.cost import Cost
from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import Data
from vqviz.lbg.kernels.threads import heartbeat
from vqviz.lbg.record.passes import Pass
from vqviz.ui.state import visit

Result = TypeVar("Result")
SHELF_BYTES = 200 * 2**20
QUIET_SECONDS = 0.2
_worked = threading.Event()


def _weigh(value: Any, seen: set[int] | None = None) -> int:
    seen = set() if seen is None else seen
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray | bytes | str):
        return 200 + (value.nbytes if isinstance(value, np.ndarray) else len(value))
    if isinstance(value, dict) or dataclasses.is_dataclass(value):
        value = list((value if isinstance(value, dict) else vars(value)).values())
    return 50 + sum(_weigh(part, seen) for part in value) if isinstance(value, list | tuple) else 50


def _shelf() -> Callable[[Hashable, Callable[[], Any]], Any]:
    """Least recently used goes first. Visitors who want the same thing wait for one computation."""

    @cachetools.cached(
        cachetools.LRUCache(SHELF_BYTES, _weigh),
        key=lambda key, compute: key,
        condition=threading.Condition(),
    )
    def fetch(key: Hashable, compute: Callable[[], Any]) -> Any:
        return compute()

    return fetch


# An upload is keyed by a digest of its content, so only someone who has the same file can reach it.
_results = _shelf()


def remembered(key: Hashable, compute: Callable[[], Result], cost: Cost | None = None) -> Result:
    """The result of `compute`, shared by all who ask with the same key."""
    return _results(key, compute)


def dataset(data: Data) -> Dataset:
    return remembered(("data", data.key), lambda: datasets.load(data))


def reserve_status() -> None:
    visit().status = st.container(key="status").empty()


class Progress:
    """Call it with each pass. At an update, Streamlit stops a script that is out of date."""

    def __init__(self, task: str) -> None:
        self.task, self.detail, self.done, self.passes = task, "", 0.0, 0
        self.span = 1.0  # the share of the bar that the present stage fills
        self.updated = time.monotonic()

    def stage(self, task: str, index: int, count: int) -> None:
        self.task, self.detail, self.passes = task, "", 0
        self.done, self.span = index / count, 1 / count
        self.beat()

    def __call__(self, p: Pass) -> None:
        self.passes += 1
        self.detail = (
            f": splitting to {p.size}" if p.phase == "split" else f": iteration {p.iteration}"
        )
        self.beat()

    def beat(self) -> None:
        if time.monotonic() - self.updated > QUIET_SECONDS:
            within = self.passes / (self.passes + 25)  # how many there will be is not known
            visit().status.progress(self.done + self.span * within, self.task + self.detail)
            self.updated = time.monotonic()


@contextmanager
def working(task: str) -> Iterator[Progress]:
    """app.css keeps the bar out of sight unless the work takes a moment."""
    progress, bar = Progress(task), visit().status
    bar.progress(
        0.0, task + " (the very first run also compiles the search)" * (not _worked.is_set())
    )
    token = heartbeat.set(progress.beat)
    try:
        yield progress
        _worked.set()
    finally:
        heartbeat.reset(token)
        bar.empty()
