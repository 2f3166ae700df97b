"""One counted pass: the table, then the readable search for every vector, on all the cores."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, cell_radii, frozen
from vqviz.lbg.kernels.compiler import kernel, soonest, unsigned
from vqviz.lbg.kernels.sorting import blank_table, is_small, sort_table
from vqviz.lbg.kernels.threads import SharedLoop
from vqviz.lbg.partition import Before, Codebook
from vqviz.lbg.record.ledger import ENTRY, UNDECIDED, Ledger, new_tally
from vqviz.lbg.rules import Rules
from vqviz.lbg.search import Candidates, search
from vqviz.lbg.table import DistortionTable, sorted_table, unsorted_table

LOG_ROOM = 1 << 18  # entries that a core writes before its log is trimmed


class Found(NamedTuple):
    """A row for each vector."""

    labels: Array
    errors: Array
    work: Array  # squared differences computed
    events: Array  # a column for each codeword, or none if not asked for


class Counted(NamedTuple):
    found: Found
    tally: Array
    log: Array


def rules_at_work(rules: Rules, fixed: Array) -> Rules:
    """A fixed-codeword rule rests while nothing is fixed."""
    return rules if np.count_nonzero(fixed) else _resting(rules)


_resting = lru_cache(64)(Rules.without_fixed)


class CountedSearch:
    """Searches for the same vectors among codebooks of one size, reusing its memory."""

    def __init__(self, vectors: Array, size: int) -> None:
        self.vectors = vectors
        self.table = blank_table(size)
        self.errors, self.work = np.empty(len(vectors)), np.empty(len(vectors), np.uint32)
        self.loop = SharedLoop(vectors.size * size)

    def run(
        self,
        codebook: Codebook,
        rules: Rules,
        before: Before,
        events: bool = False,
        log: bool = False,
    ) -> Counted:
        """The next run overwrites this one's errors and work."""
        (count, dimension), size = self.vectors.shape, codebook.size
        rules = rules_at_work(rules, codebook.fixed)
        fixed = codebook.fixed if rules.needs_fixed else frozen(np.zeros(size, np.bool_))
        candidates = Candidates(codebook.codewords, fixed, int(np.count_nonzero(fixed)))
        table = self._table(codebook._replace(fixed=fixed), rules, before, events or log)
        halves = _halves(codebook.parents)
        grid = np.full((count, size if events or log else 0), UNDECIDED, np.uint8)
        found = Found(np.empty(count, np.int16), self.errors, self.work, grid)
        given = self.vectors, before.labels, before.errors, halves, candidates, table, rules
        search_range = soonest(_search_range, self.vectors.size * size)

        def search_part(first: int, last: int) -> tuple[int, Array, list[Array]]:
            tally, logs = new_tally(dimension), []
            batch = min(LOG_ROOM // size, last - first) if log else last - first
            for begin in range(first, last, batch):
                entries, logged = np.empty(batch * size if log else 0, ENTRY), np.zeros(1, np.intp)
                search_range(*given, tally, entries, logged, found, begin, min(begin + batch, last))
                logs.append(entries[: logged[0]].copy())
            return first, tally, logs

        parts = sorted(self.loop.share(search_part, count), key=lambda part: part[0])
        logs = [entries for *_, logs in parts for entries in logs]
        tally = sum((tally for _, tally, _ in parts[1:]), parts[0][1])
        return Counted(found, frozen(tally), np.concatenate(logs) if log else logs[0])

    def _table(
        self, codebook: Codebook, rules: Rules, before: Before, whole: bool
    ) -> DistortionTable:
        if not rules.needs_table:
            return unsorted_table(codebook.fixed)
        if is_small(codebook.codewords):
            return sorted_table(codebook.codewords, codebook.fixed)
        reach = _reach(codebook, rules, before)
        if whole:  # a row that is cut off does not name the codeword that ends the walk
            reach[reach >= 0] = np.inf
        sort_table(self.table, codebook.codewords, codebook.fixed, reach)
        return self.table


def _halves(parents: Array) -> Array:
    """A column for each codeword of the last pass: its two halves, or if unsplit itself twice."""
    bounds = parents.searchsorted(np.arange(parents[-1] + 2)).astype(np.uint16)
    return np.array([bounds[:-1], bounds[1:] - 1])


def _reach(codebook: Codebook, rules: Rules, before: Before) -> Array:
    """For each codeword, a spacing beyond the TIE threshold of any vector that starts there."""
    radii = cell_radii(before.labels, before.errors, len(before.codebook))[codebook.parents]
    moves = codebook.codewords - before.codebook[codebook.parents]
    farthest = np.sqrt(np.abs(radii)) + np.sqrt(np.einsum("ij,ij->i", moves, moves))
    return np.where(radii < 0, -1.0, 1.001 * rules.tie_factor * farthest**2 + 1e-290)


@kernel
def _search_range(
    vectors: Array,
    cells: Array,
    errors: Array,
    halves: Array,
    candidates: Candidates,
    table: DistortionTable,
    rules: Rules,
    tally: Array,
    log: Array,
    logged: Array,
    found: Found,
    first: int,
    last: int,
) -> None:
    for i in range(unsigned(first), unsigned(last)):
        start, sibling = halves[0, unsigned(cells[i])], halves[1, unsigned(cells[i])]
        ledger = Ledger(tally, found.events[i], log, logged)
        found.labels[i], found.errors[i], found.work[i] = search(
            vectors[i], start, sibling, errors[i], candidates, table, rules, ledger
        )
