"""Decisions on demand: the search that trained, run again with its recorder on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vqviz.lbg import ledger as events
from vqviz.lbg.counting import Ops, prices
from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.ledger import new_ledger
from vqviz.lbg.partition import Before, blank_partition, search_range
from vqviz.lbg.record import Pass
from vqviz.lbg.rules import Rules
from vqviz.lbg.table import ALL, blank_table, sort_table, unsorted_table

LOG_ROOM = 1 << 20


@dataclass(frozen=True)
class Decision:
    """One codeword's fate in one vector's search.

    fate        value                            bound
    start       its distance D                   the vector's distance in the pass before
    closer      its distance                     the best so far
    farther     its distance                     the best so far
    cut_pde     the running sum                  the best so far
    cut_tie     its distance from the start      4·D
    cut_fixed   D                                the vector's distance in the pass before
    """

    codeword: int
    fate: str
    components: int
    value: float
    bound: float
    event: int
    rules: Rules

    def ops(self, counting: str = "exact") -> Ops:
        price = prices(self.rules, self.components, counting)
        return Ops(*price[self.event, self.components].tolist())


class Row(NamedTuple):
    """All the codewords in the order that a search from one of them meets them."""

    rivals: Array
    spacings: Array  # zeros without TIE


@dataclass(frozen=True)
class Searches:
    """The log of some vectors' searches in one pass. Search k is log[offsets[k]:offsets[k + 1]]."""

    log: Array
    offsets: Array
    rows: dict[int, Row]  # by starting codeword
    fixed: Array
    rules: Rules

    def decisions(self, search: int) -> list[Decision]:
        """One for each codeword: those that the log notes together are spelled out."""
        entries = self.log[self.offsets[search] : self.offsets[search + 1]].tolist()
        row = self.rows[entries[0][1]]
        undecided = dict(zip(row.rivals.tolist(), row.spacings.tolist(), strict=True))
        skipped_whole = entries[0][0] == events.KEPT
        decisions = []
        for event, codeword, components, value, bound in entries:
            if event == events.CUT_FIXED:
                met = {k: value for k in undecided if skipped_whole or self.fixed[k]}
            else:
                met = dict(undecided) if event == events.CUT_TIE else {codeword: value}
            fate = events.FATE_OF_EVENT[event]
            for k, compared in met.items():
                del undecided[k]
                decisions.append(Decision(k, fate, components, compared, bound, event, self.rules))
        return decisions

    def ops(self, dimension: int, counting: str = "exact") -> Array:
        """What each search cost, as a row of multiplications, additions and comparisons."""
        price = prices(self.rules, dimension, counting)
        return np.add.reduceat(price[self.log["event"], self.log["components"]], self.offsets[:-1])


def replay(this: Pass, vectors: Array, before: Before) -> Searches:
    book, rules = this.book_and_rules()
    size, dimension = this.codebook.shape
    starts = np.flatnonzero(np.isin(this.parents, before.labels))
    if rules.tie:
        reach = np.full(size, -1.0)
        reach[starts] = np.inf
        whole, table = blank_table(size, size), blank_table(size, size)
        sort_table(whole, book.codewords, frozen(np.zeros(size, np.bool_)), reach)
        sort_table(table, book.codewords, book.fixed, reach)
        rows = [Row(*(part[ALL, k, :size].copy() for part in whole)) for k in starts]
    else:
        table = unsorted_table(book.fixed)
        rows = [Row(np.arange(size, dtype=np.int16), np.zeros(size))] * len(starts)

    found, batch, logs = blank_partition(len(vectors)), min(LOG_ROOM // size, len(vectors)), []
    for first in range(0, len(vectors), batch):
        ledger, last = new_ledger(dimension, batch * size), min(first + batch, len(vectors))
        search_range(vectors, before, book, table, rules, ledger, found, first, last)
        logs.append(ledger.log[: ledger.logged[0]].copy())
    log = np.concatenate(logs)
    offsets = np.append(np.flatnonzero(log["event"] <= events.KEPT), len(log))
    return Searches(log, offsets, dict(zip(starts.tolist(), rows, strict=True)), book.fixed, rules)
