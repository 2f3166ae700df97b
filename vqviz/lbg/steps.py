"""The two halves of a pass, partition and update, and what they remember between passes."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.centroids import Cells, Reseed
from vqviz.lbg.distance import Array, cell_radii, frozen
from vqviz.lbg.guard import Guard, GuardCheck, guarded
from vqviz.lbg.kernels.counted import CountedSearch
from vqviz.lbg.kernels.fast import FastSearch
from vqviz.lbg.options import Options
from vqviz.lbg.partition import Before, Codebook, Partition
from vqviz.lbg.rules import Rules
from vqviz.lbg.stopping import Stop


class Update(NamedTuple):
    """The centroid step that follows a partition."""

    codebook: Array
    unchanged: Array
    fixed: Array  # the unchanged codewords, less those that kim-kang's guard holds back
    reseeds: tuple[Reseed, ...]
    guard: GuardCheck | None
    stop: Stop | None = None  # Step 10, which does not follow a split


class Steps:
    # These last as long as the codebook keeps its size.
    search: FastSearch | CountedSearch
    cells: Cells
    guard: Guard

    def __init__(self, vectors: Array, options: Options, start: Array) -> None:
        self.vectors, self.options = vectors, options
        nowhere_yet = np.zeros(len(vectors), np.int16)
        self.last = Partition(vectors, Codebook.new(start), options.rules, nowhere_yet)
        self.itself = np.empty(0, np.intp)  # the parents of codewords that were not split

    def partition(self, codebook: Codebook, rules: Rules) -> Partition:
        """Steps 4 and 5, or 7 and 8: the table, and a search for every vector."""
        if codebook.size != len(self.itself):
            self._resize(codebook.size)
        if isinstance(self.search, FastSearch):
            this = Partition(self.vectors, codebook, rules, self.search.run(codebook.codewords))
        else:
            before = Before(self.last.codebook.codewords, self.last.labels, self.last.errors)
            found, tally, _ = self.search.run(codebook, rules, before)
            this = Partition(self.vectors, codebook, rules, found.labels)
            this.tally, this.known_errors = tally, found.errors
        this.switched = self.cells.assign(this.labels)
        self.last = this
        return this

    def update(self, rules: Rules) -> Update:
        """Steps 2 and 9: move the last partition's codewords, and mark those that stay put."""
        old, was_fixed, _ = self.last.codebook
        new, unchanged, reseeds = self.cells.update(old)
        if not rules.kim_kang:
            return Update(new, unchanged, unchanged, reseeds, None)
        radii = cell_radii(self.last.labels, self.last.errors, len(old))
        check = self.guard.check(old, new, unchanged & ~was_fixed, radii, self.cells.counts)
        fixed = guarded(unchanged, check, [reseed.donor for reseed in reseeds])
        return Update(new, unchanged, fixed, reseeds, check)

    def codebook_after(self, update: Update) -> Codebook:
        return Codebook(update.codebook, update.fixed, self.itself)

    def _resize(self, size: int) -> None:
        fast = self.options.method == "fast"
        self.search = FastSearch(self.vectors) if fast else CountedSearch(self.vectors, size)
        self.cells, self.guard = Cells(self.vectors, size), Guard(self.options.alpha)
        self.itself = frozen(np.arange(size))
