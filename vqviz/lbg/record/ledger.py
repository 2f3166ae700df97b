"""Where the search notes each decision: always in a tally, and one by one if it is asked to."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.compiler import inlined
from vqviz.lbg.rules import EVENTS

MANY = -1  # in the log, in place of a codeword, for those that were cut together
UNDECIDED = 255

ENTRY = np.dtype(
    [("event", "u1"), ("codeword", "i2"), ("components", "u2"), ("value", "f8"), ("bound", "f8")],
    align=True,
)


class Ledger(NamedTuple):
    tally: Array  # tally[event, components]: how many codewords ended that way
    events: Array  # each codeword's event in the present search; empty if not asked for
    log: Array  # of ENTRY, in the order decided; empty if not asked for
    logged: Array  # its one element is the length of the log so far


def new_tally(dimension: int) -> Array:
    return np.zeros((len(EVENTS), dimension + 1), np.int64)


@inlined
def note(
    ledger: Ledger, event: int, codeword: int, components: int, value: float, bound: float
) -> None:
    """One codeword's fate: `value` was compared with `bound`."""
    ledger.tally[event, components] += 1
    if len(ledger.events):
        ledger.events[codeword] = event
        _log(ledger, event, codeword, components, value, bound)


@inlined
def note_fixed(
    ledger: Ledger, event: int, fixed: Array, count: int, value: float, bound: float
) -> None:
    """The `count` fixed codewords that are still undecided are cut together, at no cost."""
    ledger.tally[event, 0] += count
    events = ledger.events
    if len(events) and count:
        for k in range(len(events)):
            events[k] = event if fixed[k] & (events[k] == UNDECIDED) else events[k]
        _log(ledger, event, MANY, 0, value, bound)


@inlined
def note_rest(ledger: Ledger, event: int, count: int, value: float, bound: float) -> None:
    """All the `count` codewords that are still undecided are cut together, at no cost."""
    ledger.tally[event, 0] += count
    events = ledger.events
    if len(events) and count:
        for k in range(len(events)):
            events[k] = event if events[k] == UNDECIDED else events[k]
        _log(ledger, event, MANY, 0, value, bound)


@inlined
def _log(
    ledger: Ledger, event: int, codeword: int, components: int, value: float, bound: float
) -> None:
    if len(ledger.log):
        entry = ledger.log[ledger.logged[0]]
        entry["event"], entry["codeword"], entry["components"] = event, codeword, components
        entry["value"], entry["bound"] = value, bound
        ledger.logged[0] += 1
