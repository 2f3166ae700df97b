"""One pass, and the questions that it can answer.

A pass keeps only its codebook and a tally. Whatever has a value for each vector is rebuilt when it
is asked for, by the search that trained or, for method="fast", by the readable search.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.jumps import Escape
from vqviz.lbg.kernels.counted import Counted, CountedSearch, rules_at_work
from vqviz.lbg.options import as_vectors
from vqviz.lbg.partition import Before, Codebook
from vqviz.lbg.record import counting as count
from vqviz.lbg.record.counting import Ops
from vqviz.lbg.record.history import History
from vqviz.lbg.record.replay import Searches, fates_of, replay
from vqviz.lbg.rules import FIRST_START, SPLIT_START, Rules, parse_method, phrases
from vqviz.lbg.update import Update


class Saving(NamedTuple):
    """What a rule spares in one pass. Its overhead is included, so it may be negative."""

    distances: int
    multiplications: int


@dataclass(eq=False, repr=False)
class Pass:
    """One partition of all the vectors."""

    history: History
    index: int  # its place in the run
    phase: str  # "split", "lbg" or "encode"
    iteration: int  # counts the LBG passes at this size from 1; 0 for a split
    codebook: Array  # what it searched with: size × dimension
    fixed: Array  # for each codeword, whether it counted as fixed
    parents: Array  # for each codeword, the one in the pass before that it is or was split from
    rules: Rules
    prior: Update | None  # the update that made this codebook, unless a split or jumps did
    update: Update | None  # none follows a closing search
    escape: Escape | None  # on the first pass after some jumps

    def __repr__(self) -> str:
        return f"<Pass {self.phase}, {self.size} codewords, distortion {self.distortion:.6g}>"

    @property
    def vectors(self) -> Array:
        return self.history.vectors

    @property
    def size(self) -> int:
        return len(self.codebook)

    # What it found

    @property
    def labels(self) -> Array:
        return self.history.labels[self.index]

    @property
    def distortion(self) -> float:
        if self.index not in self.history.distortions:
            self.history.distortions[self.index] = float(self.errors().mean())
        return self.history.distortions[self.index]

    def errors(self) -> Array:
        """Each vector's distance to its codeword."""
        return errors_of(self.vectors, self.codebook, self.labels)

    def before(self) -> Before:
        """Where the vectors stood when this pass began."""
        return self.history.before(self.index, self.vectors, slice(None))

    # What it cost

    @property
    def tally(self) -> Array:
        """tally[event, components]: how many matchings of a vector with a codeword ended so."""
        if (self.index, self.rules) not in self.history.tallies:
            self._count()
        return self.history.tallies[self.index, self.rules]

    @property
    def work(self) -> Array:
        """The squared differences computed, for each vector."""
        work = self.history.work.items.get((self.index, self.rules))
        return self._count() if work is None else work

    @property
    def distances(self) -> int:
        """How many distances between a vector and a codeword were begun."""
        return int(self.tally[:, 1:].sum())

    def fates(self) -> dict[str, int]:
        """How many matchings of a vector with a codeword met each fate."""
        return count.fates(self.tally)

    def stops(self) -> Array:
        """stops[c]: how many rivals' running sums ended after c components."""
        return count.stops(self.tally)

    def spared(self) -> dict[str, int]:
        """By the fate of each cut: the multiplications that full search would have spent on it."""
        return count.spared(self.tally)

    def added(self) -> dict[str, Saving]:
        """For each rule that is on, what it spares beyond the others that are on."""
        savings = {}
        for name in self.rules.names:
            other = replace(self, rules=self.rules.without(name))
            savings[name] = Saving(
                other.distances - self.distances,
                other.ops().multiplications - self.ops().multiplications,
            )
        return savings

    def ops(self, counting: str = "exact") -> Ops:
        """Everything that this pass cost. Centroids are left out, as in both papers."""
        return self.search_ops(counting) + self.table_ops(counting) + self.detection_ops(counting)

    def search_ops(self, counting: str = "exact") -> Ops:
        """The sum of every vector's decisions."""
        return count.search_ops(self.tally, rules_at_work(self.rules, self.fixed), counting)

    def table_ops(self, counting: str = "exact") -> Ops:
        size, dimension = self.codebook.shape
        return count.table_ops(size, dimension, counting) if self.rules.needs_table else Ops()

    def detection_ops(self, counting: str = "exact") -> Ops:
        """Comparing the codebook with the last one, and the guard, where a rule needs them."""
        if count.is_paper(counting) or not self.prior or not self.rules.needs_fixed:
            return Ops()
        guard = self.prior.guard.ops if self.prior.guard else Ops()
        return Ops(comparisons=self.codebook.size) + guard

    def full_search_ops(self) -> Ops:
        return count.full_search(len(self.vectors), *self.codebook.shape)

    # Why

    def explain(self, method: str) -> "Pass":
        """This pass under other exact rules. Raises if their search finds other labels."""
        this = replace(self, rules=parse_method(method))
        if this.rules != self.rules and not (self.history.labels.exact and this.rules.exact):
            raise ValueError("Only exact methods can explain each other's passes.")
        if (this.index, this.rules) not in self.history.tallies:
            this._count()
        return this

    def searches(self, indices: ArrayLike) -> Searches:
        """The decisions of these vectors' searches, as a compact log."""
        chosen = np.asarray(indices)
        vectors = frozen(self.vectors[chosen])
        return replay(
            vectors, self._codebook(), self.rules, self.history.before(self.index, vectors, chosen)
        )

    def probe(self, point: ArrayLike) -> Searches:
        """The search that an extra vector at `point` would get."""
        vectors = as_vectors(np.reshape(point, (1, self.vectors.shape[1])))
        return replay(
            vectors, self._codebook(), self.rules, self.history.before(self.index, vectors, None)
        )

    def fate_grid(self, indices: ArrayLike | None = None) -> Array:
        """Vectors × codewords: each matching's fate, as its position in FATES."""
        chosen = slice(None) if indices is None else np.asarray(indices)
        return fates_of(self._search(chosen, events=True).found.events)

    def phrases(self) -> list[dict[str, str]]:
        """By event number: its "text", and another for a value "equal" to its bound."""
        if self.phase == "split":
            return phrases(start=SPLIT_START)
        return phrases(start=FIRST_START) if self.index == 0 else phrases()

    def _count(self) -> Array:
        """Search again for every vector. Keeps the tally, and returns the work."""
        found, tally, _ = self._search(slice(None))
        # One rule fewer may change what an approximate pass finds: see `added`.
        if self.history.labels.exact and not np.array_equal(found.labels, self.labels):
            raise RuntimeError(f"{self.rules.method} finds other labels in pass {self.index}.")
        self.history.tallies[self.index, self.rules] = tally
        return self.history.work.keep((self.index, self.rules), found.work)

    def _search(self, chosen: Array | slice, events: bool = False) -> Counted:
        vectors = frozen(self.vectors[chosen])
        before = self.history.before(self.index, vectors, chosen)
        return CountedSearch(vectors, self.size).run(self._codebook(), self.rules, before, events)

    def _codebook(self) -> Codebook:
        return Codebook(self.codebook, self.fixed, self.parents)
