"""One memory budget for the whole server, and the results that all visitors share.

What counts is the memory that the process really holds, plus what work in progress was promised.
Results are dropped to make room, since they can be computed again.
"""

import ctypes
import gc
import math
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil

BUDGET_VARIABLE, DEFAULT_GIGABYTES = "VQVIZ_MEMORY", 2.0
MEGABYTE, GIGABYTE = 2**20, 2**30
PROGRAM_BYTES = 350 * MEGABYTE  # Python and the libraries
PLANNED_SHARE = 0.9  # the rest of the budget is for messages, and for estimates that fall short
# In seconds. With no other work to wait for, only a page that is being drawn can still let go.
LONGEST_WAIT, WAIT_ALONE = 120, 3
RECENT, LONGEST_UNUSED = 30, 1800


def budget_of(gigabytes: str | float) -> int:
    with suppress(ValueError):
        if 0.5 <= float(gigabytes) < math.inf:
            return int(float(gigabytes) * GIGABYTE)
    raise ValueError(f"The memory budget is a number of gigabytes from 0.5 up, not {gigabytes!r}.")


def resident_bytes() -> int:
    return psutil.Process().memory_info().rss


def give_back() -> None:
    """Frees cycles of dead objects, and returns to the system what the allocator would keep."""
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)


def weigh(value: Any) -> int:
    """Roughly the bytes that a result holds. It only decides which results to drop first."""
    total, seen, pending = 0, set(), [value]
    while pending:
        part = pending.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        total += part.nbytes if isinstance(part, np.ndarray) else sys.getsizeof(part)
        if isinstance(part, dict):
            pending += part.values()
        elif isinstance(part, list | tuple):
            pending += part
        elif type(part).__module__.startswith("vqviz"):
            pending += getattr(part, "__dict__", {}).values()
    return total


@dataclass
class Result:
    value: Any
    weight: int
    seconds: float = 0  # how long it took: slow results are kept longer
    used: float = field(default_factory=time.monotonic)
    visitors: set[str] = field(default_factory=set)

    @property
    def unused_for(self) -> float:
        return time.monotonic() - self.used


class Memory:
    def __init__(self, budget: int, measure: Callable[[], int] = resident_bytes) -> None:
        self.budget, self.measure = budget, measure
        self.results: dict[Hashable, Result] = {}
        # A dropped result may live on in a page's download button. It must not be made twice.
        self.alive: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
        self.computing: set[Hashable] = set()
        self.promised: dict[int, int] = {}  # bytes, for each thread that is at work
        self.changed = threading.Condition()  # guards all of the above
        self.making_room = threading.Lock()  # apart, so that no click waits for a collection

    def shared(
        self, key: Hashable, compute: Callable[[], Any], visitor: str, waiting: Callable[[], None]
    ) -> Any:
        """All who want the same thing wait for one computation. If it is given up, one goes on."""
        while True:
            with self.changed:
                if key not in self.results and (value := self.alive.get(key)) is not None:
                    self.results[key] = Result(value, weigh(value))
                if result := self.results.get(key):
                    result.used = time.monotonic()
                    result.visitors.add(visitor)
                    return result.value
                if key not in self.computing:
                    self.computing.add(key)
                    break
                self._pause()
            waiting()
        try:
            began, value = time.thread_time(), compute()
            result = Result(value, weigh(value), time.thread_time() - began, visitors={visitor})
            with self.changed, suppress(TypeError):  # a list, say, has no weak references
                self.results[key] = result
                self.alive[key] = value
            return value
        finally:
            with self.changed:
                self.computing.remove(key)
                self.changed.notify_all()

    def idle_for(self, seconds: float) -> bool:
        """Whether there has been work, but none for this long."""
        with self.changed:
            times = (result.unused_for for result in self.results.values())
            return not self.computing and min(times, default=0) > seconds

    def must_fit(self, size: int) -> None:
        if size > PLANNED_SHARE * self.budget - PROGRAM_BYTES:
            raise ValueError(
                f"This needs about {size / GIGABYTE:.1f} GB of memory, which does not fit the"
                f" server's {self.budget / GIGABYTE:g} GB. Use less data or fewer codewords, or"
                " start vqviz with a larger --memory."
            )

    @contextmanager
    def room_for(self, size: int, waiting: Callable[[], None]) -> Iterator[None]:
        """Waits until `size` more bytes fit. Refuses if that does not happen soon."""
        thread, began = threading.get_ident(), time.monotonic()
        before = self.promised.get(thread, 0)  # one piece of work may ask for another
        while not self._promise(size):
            with self.changed:
                patience = LONGEST_WAIT if self.promised.keys() - {thread} else WAIT_ALONE
                if time.monotonic() - began >= patience:
                    raise self._full()
                self._pause()
            waiting()
        try:
            yield
        finally:
            with self.changed:
                self.promised[thread] = before
                if not before:
                    del self.promised[thread]
                self.changed.notify_all()

    def check(self) -> None:
        """For long work to call as it goes, in case it has outgrown its promise."""
        if self.measure() > self.budget and not self._make_room(0, spare_recent=False):
            raise self._full()

    def tidy(self, present: Collection[str]) -> None:
        """Drops what nobody here has used. A reload has time to come back for its result."""
        with self.changed:
            unwanted = [
                key
                for key, result in self.results.items()
                if result.unused_for > max(RECENT, result.seconds)
                and (result.visitors.isdisjoint(present) or result.unused_for > LONGEST_UNUSED)
            ]
            for key in unwanted:
                del self.results[key]
        if unwanted:
            give_back()
        self._make_room(0, spare_recent=False)

    def _promise(self, size: int) -> bool:
        thread = threading.get_ident()

        def promise_if_it_fits() -> bool:
            with self.changed:
                if self._excess(size + sum(self.promised.values())) > 0:
                    return False
                self.promised[thread] = self.promised.get(thread, 0) + size
                return True

        if promise_if_it_fits():
            return True
        promised = self.promised.copy()
        # Waiting for others to finish is better than dropping what visitors are looking at.
        self._make_room(size + sum(promised.values()), bool(promised.keys() - {thread}))
        return promise_if_it_fits()

    def _excess(self, more: int) -> float:
        return self.measure() + more - PLANNED_SHARE * self.budget

    def _make_room(self, size: int, spare_recent: bool) -> bool:
        with self.making_room:
            if self._excess(size) > 0 and not spare_recent:
                give_back()
            while (excess := self._excess(size)) > 0 and self._drop(excess, spare_recent):
                give_back()
            return excess <= 0

    def _drop(self, size: float, spare_recent: bool) -> bool:
        """The heaviest and longest unused go first. Says whether there was any to drop."""
        with self.changed:
            burdens = {
                key: result.weight * (1 + result.unused_for)
                for key, result in self.results.items()
                if not spare_recent or result.unused_for > RECENT
            }
            for key in sorted(burdens, key=burdens.__getitem__, reverse=True):
                size -= self.results.pop(key).weight
                if size <= 0:
                    break
            return bool(burdens)

    def _pause(self) -> None:
        """A waiting thread sets its promise aside, so that two never wait for each other."""
        thread = threading.get_ident()
        promise = self.promised.pop(thread, None)
        self.changed.wait(0.2)
        if promise is not None:
            self.promised[thread] = promise

    def _full(self) -> ValueError:
        return ValueError(
            f"The server's {self.budget / GIGABYTE:g} GB of memory has no room for this now. Try"
            " again in a moment, or use less data."
        )


server = Memory(budget_of(os.environ.get(BUDGET_VARIABLE, DEFAULT_GIGABYTES)))
