"""What one pass keeps: its codebook, labels, fixed flags and counters."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vqviz.lbg.centroids import Reseed
from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.guard import GuardCheck
from vqviz.lbg.kernels.partition import Before, CountedSearch
from vqviz.lbg.record import counting as count
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.counting import Ops
from vqviz.lbg.rules import Rules, parse_method
from vqviz.lbg.search import Book


class Update(NamedTuple):
    """The centroid step that follows a partition."""

    codebook: Array
    unchanged: Array
    fixed: Array  # the unchanged codewords, less those that kim-kang's guard holds back
    reseeds: tuple[Reseed, ...]
    guard: GuardCheck | None


@dataclass(eq=False, repr=False)
class Pass:
    """One partition of all the vectors."""

    phase: str  # "split", "lbg" or "encode"
    iteration: int  # counts the LBG passes at this size from 1; 0 for a split
    vectors: Array  # the run's own, not a copy
    codebook: Array
    fixed: Array
    heirs: Array  # see Book
    rules: Rules
    labels: Array = field(init=False)
    origin: Before = field(init=False)
    tally: Array | None = None  # see Ledger; method="fast" counts nothing
    work: Array | None = None  # squared differences computed, for each vector
    prior: Update | None = None  # the update that made this codebook, unless a split did
    update: Update | None = None
    previous: "Pass | None" = None

    def __repr__(self) -> str:
        return f"<Pass {self.phase}, {self.size} codewords, distortion {self.distortion:.6g}>"

    @property
    def size(self) -> int:
        return len(self.codebook)

    @property
    def parents(self) -> Array:
        """For each codeword, the one in the pass before that it descends from."""
        return np.repeat(np.arange(len(self.heirs) - 1), np.diff(self.heirs))

    @cached_property
    def distortion(self) -> float:
        return float(self.errors().mean())

    def errors(self) -> Array:
        return errors_of(self.vectors, self.codebook, self.labels)

    def search_with(self, searcher: CountedSearch, before: Before) -> Array:
        """Fill in the labels and counters. Returns each vector's error, which is not kept."""
        found, self.tally = searcher.partition(before, *self.book_and_rules())
        self.labels, self.work = frozen(found.labels), found.work
        self.distortion = float(found.errors.mean())
        return found.errors

    def explain(self, method: str) -> "Pass":
        """This pass under other exact rules. Raises if their search finds other labels."""
        this = copy(self)
        this.rules = parse_method(method)
        if not (self.rules.exact and this.rules.exact):
            raise ValueError("Only exact methods can explain each other's passes.")
        last = self.previous
        before = Before(last.codebook, last.labels, last.errors()) if last else self.origin
        this.search_with(CountedSearch(self.vectors, this.size), before)
        if not np.array_equal(this.labels, self.labels):
            raise RuntimeError(f"{method} does not find this pass's labels.")
        return this

    def book_and_rules(self) -> tuple[Book, Rules]:
        """What the search is handed. A fixed-codeword rule rests while nothing is fixed."""
        rules, fixed = self.rules, self.fixed
        skippable = int(np.count_nonzero(fixed)) if rules.skips_fixed else 0
        if not skippable:
            rules, fixed = rules._replace(fixed=False, kim_kang=False), frozen(fixed & False)
        return Book(self.codebook, fixed, skippable, self.heirs), rules

    def ops(self, counting: str = "exact") -> Ops:
        """Everything that this pass cost. Centroids are left out, as in both papers."""
        return self.search_ops(counting) + self.table_ops(counting) + self.detection_ops(counting)

    def search_ops(self, counting: str = "exact") -> Ops:
        """The sum of every vector's decisions."""
        return count.search_ops(self.counted(), self.book_and_rules()[1], counting)

    def table_ops(self, counting: str = "exact") -> Ops:
        size, dimension = self.codebook.shape
        return count.table_ops(size, dimension, counting) if self.rules.tie else Ops()

    def detection_ops(self, counting: str = "exact") -> Ops:
        """Comparing the codebook with the last one, and the guard, where a rule needs them."""
        if count.is_paper(counting) or not self.prior or not self.rules.skips_fixed:
            return Ops()
        guard = self.prior.guard.ops if self.prior.guard else Ops()
        return Ops(comparisons=self.codebook.size) + guard

    def full_search_ops(self) -> Ops:
        return count.full_search(len(self.vectors), *self.codebook.shape)

    def fates(self) -> dict[str, int]:
        """How many matchings of a vector with a codeword met each fate."""
        totals = dict.fromkeys(events.FATE_OF_EVENT, 0)
        for fate, total in zip(events.FATE_OF_EVENT, self.counted().sum(axis=1), strict=True):
            totals[fate] += int(total)
        return totals

    def counted(self) -> Array:
        if self.tally is None:
            raise ValueError("method='fast' counts nothing. Train with rules, such as 'tie+pde'.")
        return self.tally
