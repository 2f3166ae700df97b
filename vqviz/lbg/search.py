"""The nearest-codeword search: Steps 5 and 8 of Chen & Hsieh, with each rule as a switch.

This one function trains, counts and, with the ledger's recorder on, explains.
Among equal distances the lowest index wins, so every exact rule gives full search's answer.
"""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels.compiler import inlined
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.ledger import Ledger, note, note_many
from vqviz.lbg.rules import Rules
from vqviz.lbg.table import Table


class Book(NamedTuple):
    """The codebook as a pass sees it."""

    codewords: Array
    fixed: Array
    fixed_count: int
    heirs: Array  # the last pass's cell k is now codewords heirs[k] up to heirs[k + 1]


@inlined
def search(
    vector: Array, cell: int, before: float, book: Book, table: Table, rules: Rules, ledger: Ledger
) -> tuple[int, float, int]:
    """The nearest codeword, its distance, and the number of squared differences computed.

    In the last pass the vector was in `cell`, at distance `before` from its codeword.
    """
    size, dimension = book.codewords.shape
    start = sibling = book.heirs[cell]

    # Kim & Kang, as published: a vector in a fixed cell is not searched at all.
    if rules.kim_kang and book.fixed[start]:
        note(ledger, events.KEPT, start, 0, before, before)
        note_many(ledger, events.CUT_FIXED, size - 1, before, before)
        return start, before, 0

    # Step 8.1: start from the vector's own codeword. Step 5.1: or from its nearer half.
    best = other = distance(vector, book.codewords[start])
    if book.heirs[cell + 1] == start + 2:
        sibling = start + 1
        other = distance(vector, book.codewords[sibling])
        if other < best:
            start, sibling, best, other = sibling, start, other, best
    note(ledger, events.START, start, dimension, best, before)
    nearest, work, undecided = start, dimension, size - 1
    if sibling != start:
        note(ledger, events.SIBLING, sibling, dimension, other, best)
        work, undecided = 2 * dimension, size - 2

    # A fixed codeword lost last time. If the vector's own is no farther now, it loses again.
    # (| and & rather than "or" and "and": a processor cannot guess this branch.)
    skip_fixed = rules.kim_kang | (rules.fixed & (best <= before))
    skipped = skip_fixed * (book.fixed_count - book.fixed[start])
    note_many(ledger, events.CUT_FIXED, skipped, best, before)
    undecided -= skipped

    # The threshold belongs to the codeword whose row we walk: it must not shrink with `best`.
    threshold = rules.tie_factor * best
    row = (np.intp(skip_fixed), start if rules.tie else 0)
    rivals, spacings = table.rivals[row], table.spacings[row]
    rank = -1
    while undecided:
        rank += 1
        rival, spacing = rivals[rank], spacings[rank]
        if rival == start or rival == sibling:  # noqa: SIM109
            continue
        undecided -= 1

        # Steps 5.2 and 8.2, TIE: the row is sorted, so its first entry past 4·D ends the walk.
        if rules.tie and beyond(spacing, threshold):
            note(ledger, events.ENDS_WALK, rival, 0, spacing, threshold)
            note_many(ledger, events.CUT_TIE, undecided, spacing, threshold)
            break

        # Steps 5.3 and 8.3: measure the survivor, with PDE only for as long as it could win.
        limit = losing_sum(best, wins_ties=rival < nearest)
        total, components = running_sum(vector, book.codewords[rival], limit, rules.pde)
        work += components

        if components < dimension:
            note(ledger, events.CUT_PDE, rival, components, total, best)
        elif total < limit:
            note(ledger, events.CLOSER, rival, components, total, best)
            nearest, best = rival, total
        else:
            note(ledger, events.FARTHER, rival, components, total, best)

    return nearest, best, work  # Steps 5.4 and 8.4


@inlined
def running_sum(vector: Array, codeword: Array, limit: float, pde: bool) -> tuple[float, int]:
    """Add up squared differences, with PDE only until the limit. Returns the sum and its terms."""
    total, components = 0.0, 0
    for component in range(len(vector)):
        difference = vector[component] - codeword[component]
        total += difference * difference
        components += 1
        if pde and total >= limit:
            break
    return total, components


@inlined
def losing_sum(best: float, wins_ties: bool) -> float:
    """The least sum that loses: `best`, or for a codeword that wins ties the very next float."""
    return np.int64(np.float64(best).view(np.int64) + wins_ties).view(np.float64)


@inlined
def beyond(spacing: float, threshold: float) -> bool:
    """TIE's test. A codeword past the threshold by no more than rounding may tie, so it stays."""
    return spacing > threshold * (1 + 1e-12) + 1e-300
