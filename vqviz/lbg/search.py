"""The nearest-codeword search: Steps 5 and 8 of Chen & Hsieh, with each rule as a switch.

This one function trains, counts and explains: it notes every decision in a ledger.
Among equal distances the lowest index wins, so every exact rule gives full search's answer.
"""

from typing import NamedTuple

from vqviz.lbg import rules as event
from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels.compiler import inlined
from vqviz.lbg.record.ledger import Ledger, note, note_fixed, note_rest
from vqviz.lbg.rules import Rules
from vqviz.lbg.table import DistortionTable, row_to_walk


class Candidates(NamedTuple):
    """The codewords that a search chooses among."""

    codebook: Array  # size × dimension
    fixed: Array  # for each codeword, whether the last update left it where it was
    fixed_count: int


@inlined
def search(
    vector: Array,
    start: int,
    sibling: int,
    before: float,
    candidates: Candidates,
    table: DistortionTable,
    rules: Rules,
    ledger: Ledger,
) -> tuple[int, float, int]:
    """The nearest codeword, its distance, and the number of squared differences computed.

    In the last pass the vector's codeword was `start`, at distance `before`. If that codeword
    has just been split, its halves are `start` and `sibling`; otherwise the two are the same.
    """
    codebook, fixed, fixed_count = candidates
    size, dimension = codebook.shape

    # Kim & Kang, as published: a vector in a fixed cell is not searched at all.
    if rules.kim_kang and fixed[start]:
        note(ledger, event.KEPT, start, 0, before, before)
        note_rest(ledger, event.CUT_KIM_KANG, size - 1, before, before)
        return start, before, 0

    # Step 8.1: measure D, the distance to the vector's own codeword. Step 5.1: or its nearer half.
    if start == sibling:
        best = distance(vector, codebook[start])
        note(ledger, event.START, start, dimension, best, before)
        work, undecided = dimension, size - 1
    else:
        best, other = distance(vector, codebook[start]), distance(vector, codebook[sibling])
        if other < best:
            start, sibling, best, other = sibling, start, other, best
        note(ledger, event.START, start, dimension, best, before)
        note(ledger, event.SIBLING, sibling, dimension, other, best)
        work, undecided = 2 * dimension, size - 2
    nearest = start

    # A fixed codeword lost last time. If the vector's own is no farther now, it loses again.
    skip_fixed = rules.kim_kang or (rules.fixed and best <= before)
    if skip_fixed:
        skipped = fixed_count - 1 if fixed[start] else fixed_count
        cut = event.CUT_FIXED if rules.fixed else event.CUT_KIM_KANG
        note_fixed(ledger, cut, fixed, skipped, best, before)
        undecided -= skipped

    # 4·D belongs to the codeword whose row we walk, so it must not shrink when `best` does.
    threshold = rules.tie_factor * best
    rivals, spacings = row_to_walk(table, start, skip_fixed)
    for rank in range(len(rivals)):
        if undecided == 0:
            break
        rival, spacing = rivals[rank], spacings[rank]
        if rival == start or rival == sibling:  # noqa: SIM109
            continue
        undecided -= 1

        # Steps 5.2 and 8.2, TIE: the row is sorted, so its first entry past 4·D ends the walk.
        if rules.tie and beyond(spacing, threshold):
            note(ledger, event.ENDS_WALK, rival, 0, spacing, threshold)
            note_rest(ledger, event.CUT_TIE, undecided, spacing, threshold)
            break

        # Steps 5.3 and 8.3: measure the survivor; with PDE, only for as long as it could win.
        total, components = 0.0, 0
        for component in range(dimension):
            difference = vector[component] - codebook[rival, component]
            total += difference * difference
            components += 1
            if rules.pde and loses(total, best, rival, nearest):
                break
        work += components

        if components < dimension:
            note(ledger, event.CUT_PDE, rival, components, total, best)
        elif loses(total, best, rival, nearest):
            note(ledger, event.FARTHER, rival, components, total, best)
        else:
            note(ledger, event.CLOSER, rival, components, total, best)
            nearest, best = rival, total

    return nearest, best, work  # Steps 5.4 and 8.4


@inlined
def loses(total: float, best: float, rival: int, nearest: int) -> bool:
    return total > best or (total == best and rival > nearest)


@inlined
def beyond(spacing: float, threshold: float) -> bool:
    """TIE's test. A codeword past the threshold by no more than rounding may tie, so it stays."""
    return spacing > threshold * (1 + 1e-12) + 1e-300
