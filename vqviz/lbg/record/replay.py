"""Decisions on demand: the search that trained, run again with its log on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.counted import CountedSearch, rules_at_work
from vqviz.lbg.kernels.sorting import whole_rows
from vqviz.lbg.partition import Before, Codebook
from vqviz.lbg.record.counting import Ops, prices
from vqviz.lbg.record.ledger import MANY
from vqviz.lbg.rules import CUT_TIE, EVENTS, FATES, Rules

_FATE_POSITIONS = bytes(list(FATES).index(event.fate) for event in EVENTS).ljust(256)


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

    log: Array  # of ENTRY; codewords that were cut together share one
    offsets: Array
    events: Array  # searches × codewords: the event that decided each
    rows: dict[int, Row]  # by starting codeword
    fixed: Array  # the codewords that a rule could skip as fixed
    rules: Rules

    def spelled_out(self, search: int) -> Array:
        """One ENTRY for each codeword, in the order decided: those cut together come apart."""
        log = self.log[self.offsets[search] : self.offsets[search + 1]]
        row, together = self.rows[int(log["codeword"][0])], log["codeword"] == MANY
        events = self.events[search][row.rivals]
        entries = np.repeat(log, np.where(together, np.bincount(events)[log["event"]], 1))
        for event in log["event"][together]:
            places, ranks = entries["event"] == event, events == event
            entries["codeword"][places] = row.rivals[ranks]
            if event == CUT_TIE:
                entries["value"][places] = row.spacings[ranks]
        return entries

    def decisions(self, search: int) -> list[Decision]:
        return [
            Decision(k, EVENTS[event].fate, components, value, bound, event, self.rules)
            for event, k, components, value, bound in self.spelled_out(search).tolist()
        ]

    def ops(self, dimension: int, counting: str = "exact") -> Array:
        """What each search cost, as a row of multiplications, additions and comparisons."""
        price = prices(self.rules, dimension, counting)
        return np.add.reduceat(price[self.log["event"], self.log["components"]], self.offsets[:-1])


def replay(vectors: Array, codebook: Codebook, rules: Rules, before: Before) -> Searches:
    size, rules = codebook.size, rules_at_work(rules, codebook.fixed)
    found, _, log = CountedSearch(vectors, size).run(codebook, rules, before, log=True)
    opens = np.array([event.fate == "start" for event in EVENTS])
    offsets = np.append(np.flatnonzero(opens[log["event"]]), len(log))
    starts = np.flatnonzero(np.isin(codebook.parents, before.labels))
    if rules.needs_table:
        rows = list(map(Row, *whole_rows(codebook.codewords, starts)))
    else:
        rows = [Row(np.arange(size, dtype=np.uint16), np.zeros(size))] * len(starts)
    fixed = codebook.fixed if rules.needs_fixed else np.zeros(size, np.bool_)
    by_start = dict(zip(starts.tolist(), rows, strict=True))
    return Searches(log, offsets, found.events, by_start, fixed, rules)


def fates_of(events: Array) -> Array:
    """Event numbers as positions in FATES. Indexing would first widen them to eight bytes."""
    translated = bytearray(events.data).translate(_FATE_POSITIONS)
    return np.frombuffer(translated, np.uint8).reshape(events.shape)
