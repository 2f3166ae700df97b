"""Where the search notes each decision: always in a tally, and in a log if the recorder is on."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.compiler import inlined

# What can happen to a codeword. An event is finer than a fate, because its cost differs.
(
    START,  # the vector's own codeword, measured first
    KEPT,  # its own codeword, not even measured: kim-kang skips a fixed cell
    SIBLING,  # the farther of the two halves of a split
    CLOSER,
    FARTHER,
    CUT_PDE,
    ENDS_WALK,  # the first entry of the sorted row past TIE's threshold
    CUT_TIE,  # the rest of that row, noted together
    CUT_FIXED,  # the fixed codewords, noted together
) = range(9)
FATE_OF_EVENT = (
    *("start", "start", "farther", "closer", "farther"),
    *("cut_pde", "cut_tie", "cut_tie", "cut_fixed"),
)
MANY = -1  # in place of a codeword, for those noted together

ENTRY = np.dtype(
    [("event", "u1"), ("codeword", "i2"), ("components", "u2"), ("value", "f8"), ("bound", "f8")],
    align=True,
)


class Ledger(NamedTuple):
    tally: Array  # tally[event, components]: how many codewords ended that way
    log: Array  # of ENTRY; empty while the recorder is off
    logged: Array  # its one element is the length of the log so far


def new_ledger(dimension: int, room: int = 0) -> Ledger:
    tally = np.zeros((len(FATE_OF_EVENT), dimension + 1), np.int64)
    return Ledger(tally, np.empty(room, ENTRY), np.zeros(1, np.int64))


@inlined
def note(
    ledger: Ledger, event: int, codeword: int, components: int, value: float, bound: float
) -> None:
    """One codeword's fate: `value` was compared with `bound`."""
    ledger.tally[event, components] += 1
    _log(ledger, event, codeword, components, value, bound)


@inlined
def note_many(ledger: Ledger, event: int, count: int, value: float, bound: float) -> None:
    """The fate of `count` codewords that cost nothing."""
    ledger.tally[event, 0] += count
    if len(ledger.log) and count:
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
