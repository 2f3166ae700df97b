"""The steps that the training loop takes, and what they remember between passes."""

from copy import copy
from typing import NamedTuple

import numpy as np

from vqviz.lbg.centroids import Cells
from vqviz.lbg.distance import Array, cell_radii, frozen
from vqviz.lbg.guard import Guard, guarded
from vqviz.lbg.jumps import Jump, after_jumps
from vqviz.lbg.kernels.counted import CountedSearch
from vqviz.lbg.kernels.fast import FastSearch
from vqviz.lbg.options import Options
from vqviz.lbg.partition import Before, Codebook, Partition
from vqviz.lbg.rules import Rules
from vqviz.lbg.starts import split
from vqviz.lbg.update import Update


class Done(NamedTuple):
    """A finished pass, on its way to the record."""

    phase: str
    iteration: int
    partition: Partition
    update: Update | None = None


class Steps:
    def __init__(self, vectors: Array, options: Options, start: Array) -> None:
        self.vectors, self.options = vectors, options
        self.codebook = Codebook.new(start)  # what the next partition will search with
        all_in_cell_0 = np.zeros(len(vectors), np.int16)
        self.last = Partition(vectors, self.codebook, options.rules, all_in_cell_0)
        self._begin_size()

    def split(self, delta: float) -> None:
        """Step 3."""
        codewords, labels = self.codebook.codewords, self.last.labels
        self.codebook = split(self.vectors, codewords, labels, delta, self.options.size)
        self._begin_size()

    def partition(self, rules: Rules) -> Partition:
        """Steps 4 and 5, or 7 and 8: the table, and a search for every vector."""
        vectors, codebook, last = self.vectors, self.codebook, self.last
        if self.counted_search:
            before = Before(last.codebook.codewords, last.labels, last.errors)
            found, tally, _ = self.counted_search.run(codebook, rules, before)
            this = Partition(vectors, codebook, rules, found.labels)
            this.tally, this.known_errors = tally, found.errors
        else:
            this = Partition(vectors, codebook, rules, self.fast_search.run(codebook.codewords))
        this.switched = self.cells.assign(this.labels)
        self.last = this
        return this

    def update(self, rules: Rules) -> Update:
        """Steps 2 and 9: move each codeword to its centroid, and mark those that stay put."""
        old, was_fixed, _ = self.codebook
        new, unchanged, reseeds = self.cells.update(old)
        fixed, check = unchanged, None
        if rules.kim_kang:
            radii = cell_radii(self.last.labels, self.last.errors, len(old))
            check = self.guard.check(old, new, unchanged & ~was_fixed, radii, self.cells.counts)
            fixed = guarded(unchanged, check, [reseed.donor for reseed in reseeds])
        self.codebook = Codebook(new, fixed, self.own_parents)
        return Update(new, unchanged, fixed, reseeds, check)

    def jump(self, jumps: tuple[Jump, ...]) -> None:
        self.codebook = after_jumps(self.codebook.codewords, jumps)

    def trial(self) -> "Steps":
        """A copy that takes the very same steps, by the fast search, and leaves these alone."""
        trial = copy(self)
        trial.counted_search, trial.cells = None, self.cells.copy()
        return trial

    def _begin_size(self) -> None:
        vectors, size, counted = self.vectors, self.codebook.size, self.options.method != "fast"
        self.counted_search = CountedSearch(vectors, size) if counted else None
        self.fast_search = FastSearch(vectors)
        self.cells, self.guard = Cells(vectors, size), Guard(self.options.alpha)
        self.own_parents = frozen(np.arange(size))
