"""Decisions on demand: the search that trained, run again with its recorder on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.partition import Before, blank_partition, search_range
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.counting import Ops, prices
from vqviz.lbg.record.ledger import new_ledger
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.rules import Rules
from vqviz.lbg.table import blank_table, sort_table, unsorted_table, whole_table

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

    def spelled_out(self, search: int) -> Array:
        """One ENTRY for each codeword, in the order decided: those noted together come apart."""
        log = self.log[self.offsets[search] : self.offsets[search + 1]]
        row, together = self.rows[int(log["codeword"][0])], log["codeword"] == events.MANY
        unnamed = np.ones(len(self.fixed), np.bool_)
        unnamed[log["codeword"][~together]] = False
        skips = events.CUT_FIXED in log["event"]
        as_fixed = (self.fixed | (log["event"][0] == events.KEPT)) & skips
        groups = {events.CUT_FIXED: unnamed & as_fixed, events.CUT_TIE: unnamed & ~as_fixed}
        repeats = np.ones(len(log), np.intp)
        repeats[together] = [groups[event].sum() for event in log["event"][together]]
        entries = np.repeat(log, repeats)
        for event, members in groups.items():
            places, ranks = entries["event"] == event, members[row.rivals]
            entries["codeword"][places] = row.rivals[ranks]
            if event == events.CUT_TIE:
                entries["value"][places] = row.spacings[ranks]
        return entries

    def decisions(self, search: int) -> list[Decision]:
        return [
            Decision(k, events.FATE_OF_EVENT[event], components, value, bound, event, self.rules)
            for event, k, components, value, bound in self.spelled_out(search).tolist()
        ]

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
        table = blank_table(size, size)
        sort_table(table, book.codewords, book.fixed, reach)
        rows = list(map(Row, *whole_table(book.codewords, starts)))
    else:
        table = unsorted_table(book.fixed)
        rows = [Row(np.arange(size, dtype=np.uint16), np.zeros(size))] * len(starts)

    found, batch, logs = blank_partition(len(vectors)), min(LOG_ROOM // size, len(vectors)), []
    for first in range(0, len(vectors), batch):
        ledger, last = new_ledger(dimension, batch * size), min(first + batch, len(vectors))
        search_range(vectors, before, book, table, rules, ledger, found, first, last)
        logs.append(ledger.log[: ledger.logged[0]].copy())
    log = np.concatenate(logs)
    offsets = np.append(np.flatnonzero(log["event"] <= events.KEPT), len(log))
    return Searches(log, offsets, dict(zip(starts.tolist(), rows, strict=True)), book.fixed, rules)
