"""Long work: agreed to first, shown as it runs, dropped if the visitor moves on, and remembered."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.errors import StreamlitDuplicateElementKey, StreamlitInvalidLayoutContextError

from vqviz.experiment import datasets, saved
from vqviz.experiment.cost import (
    MEGABYTE,
    MEMORY_TO_PUBLISH,
    Cost,
    memory_for_recordings,
    memory_for_saved_run,
    memory_to_read,
)
from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import Data, Upload
from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.threads import heartbeat
from vqviz.lbg.record.passes import Pass
from vqviz.ui import memory, visitors, warm
from vqviz.ui.state import visit

Result = TypeVar("Result")
QUIET_SECONDS, ASK_SECONDS = 0.2, 60
LEAST_MEMORY = 8 * MEGABYTE
_has_compiled = threading.Event()
_proved_slow: set[int] = set()  # hashes of keys whose work outlasted its estimate


class NeedsConsent(ValueError):
    """Work that takes minutes. `show_refusal` offers to run it."""

    def __init__(self, key: Hashable, seconds: float | None = None) -> None:
        length = "more than a minute" if seconds is None else f"about {_duration(seconds)}"
        super().__init__(
            f"This would take {length}. Less data or fewer codewords would be quicker."
        )
        self.key = key


def _duration(seconds: float) -> str:
    if seconds < 90:
        return "a minute"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"


@dataclass
class Job:
    """An outermost piece of work. Agreeing to a part of it agrees to all that follows in it."""

    key: Hashable  # of the part in hand
    agreed: bool
    began: float = field(default_factory=time.thread_time)  # a busy server does not count

    def ask(self, key: Hashable, seconds: float) -> None:
        self.agreed = self.agreed or key in _agreed()
        if self.agreed:
            return
        if seconds > ASK_SECONDS:
            raise NeedsConsent(key, seconds)
        if hash(key) in _proved_slow:
            raise NeedsConsent(key)

    def watch(self) -> None:
        """Estimates can fall short, so work is also held to the limits as it goes."""
        spent = time.thread_time() - self.began
        if spent > ASK_SECONDS and not self.agreed:
            _proved_slow.add(hash(self.key))
            raise NeedsConsent(self.key)
        if spent > 1:
            memory.server.check()


def _agreed() -> set[Hashable]:
    return st.session_state.setdefault("agreed", set())


class Progress:
    """Call it with each pass. At an update, Streamlit stops a script that is out of date."""

    def __init__(self, task: str, job: Job) -> None:
        self.task, self.job, self.detail, self.done, self.passes = task, job, "", 0.0, 0
        self.span = 1.0  # the share of the bar that the present stage fills
        self.updated, self.shown = time.monotonic(), False

    def stage(self, task: str, index: float, count: int) -> None:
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
            self.job.watch()
            self.show(self.task + self.detail)

    def wait(self) -> None:
        if time.monotonic() - self.updated > QUIET_SECONDS:
            self.show("Waiting for other work to finish")

    def show(self, text: str) -> None:
        self.updated = time.monotonic()
        if visitors.current():
            within = self.passes / (self.passes + 25)  # how many there will be is not known
            with suppress(StreamlitInvalidLayoutContextError):  # a fragment cannot reach the bar
                visit().status.progress(self.done + self.span * within, text)
                self.shown = True


_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def _followed(task: str) -> Iterator[Progress]:
    outer = _progress.get()
    job = (
        outer.job if outer else Job(task, agreed=not visitors.current())
    )  # a download was asked for
    progress = Progress(task, job)
    tokens = _progress.set(progress), heartbeat.set(progress.beat)
    try:
        yield progress
    finally:
        _progress.reset(tokens[0])
        heartbeat.reset(tokens[1])
        if progress.shown:
            visit().status.empty()


@contextmanager
def working(task: str) -> Iterator[Progress]:
    """Shows a bar, which app.css keeps out of sight unless the work takes a moment."""
    with _followed(task) as progress:
        progress.job.agreed = progress.job.agreed or task in _agreed()
        compiling = (
            "" if _has_compiled.is_set() else " (the very first run also compiles the search)"
        )
        progress.show(task + compiling)
        yield progress
        _has_compiled.set()


def remembered(key: Hashable, compute: Callable[[], Result], cost: Cost | None = None) -> Result:
    """The result of `compute`, shared by all who ask with the same key.

    Raises ValueError if there is no memory for it, and NeedsConsent if it would take minutes.
    An upload is keyed by a digest of its content, so only those who have the file can reach it.
    """
    if cost is None:
        return _shared(key, compute, 0, lambda: 0)
    return _shared(key, compute, cost.seconds, lambda: cost.memory)


def dataset(data: Data) -> Dataset:
    return _shared(("data", data.key), lambda: datasets.load(data), 0, lambda: memory_to_read(data))


def saved_run(file: Upload) -> saved.SavedRun:
    """Read, but not yet trained again."""
    key, read = ("saved file", file.digest), partial(saved.read_run_file, file.content)
    return _shared(key, read, 0, lambda: memory_for_saved_run(file))


def cepstra(files: Sequence[Upload]) -> list[Array]:
    """Of each uploaded recording."""

    def analyse() -> list[Array]:
        return [datasets.analyse_upload(file).cepstra for file in files]

    return _shared(
        ("cepstra", *(f.digest for f in files)), analyse, 0, lambda: memory_for_recordings(files)
    )


def zipped_course() -> bytes:
    """The lessons as a static site."""
    from vqviz.lessons.folder import lesson_files
    from vqviz.lessons.site.publishing import zipped_site

    def make() -> bytes:
        with working("Publishing") as progress:
            return zipped_site(None, lambda done, doing: progress.stage(doing, done, 1))

    texts = ((name, path.read_bytes()) for name, path in lesson_files().items())
    return _shared(("site", *texts), make, 0, lambda: MEMORY_TO_PUBLISH)


def _shared(
    key: Hashable, compute: Callable[[], Result], seconds: float, size: Callable[[], int]
) -> Result:
    outer = _progress.get()
    with _followed(outer.task if outer else "Working") as own:
        progress, job = outer or own, own.job
        heartbeat.set(progress.beat)

        def compute_in_turn() -> Result:
            needed = LEAST_MEMORY + size()
            memory.server.must_fit(needed)
            job.ask(key, seconds)
            before, job.key = job.key, key
            try:
                with memory.server.room_for(needed, progress.wait):
                    return compute()
            finally:
                job.key = before

        return memory.server.shared(key, compute_in_turn, visitors.current(), progress.wait)


def ask_first(key: Hashable, costs: Iterable[Cost]) -> None:
    """Inside `working`, before many trainings that may take minutes only when added up."""
    with _followed("") as progress:
        progress.job.ask(key, sum(cost.seconds for cost in costs))


def show_refusal(error: ValueError) -> None:
    """Says why something was not done, and offers to do it if only consent is missing."""
    from vqviz.ui.widgets import plain  # which imports this module

    if not isinstance(error, NeedsConsent):
        st.error(plain(error))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(str(error))
        with suppress(StreamlitDuplicateElementKey):  # two parts of a page may need the same work
            key = f"run-{hash(error.key)}"
            st.button("Run it", key, type="primary", on_click=_agreed().add, args=(error.key,))


def reserve_status() -> None:
    """Call it at the top of every page."""
    visitors.arrive()
    warm.begin()
    visit().status = st.container(key="status").empty()
