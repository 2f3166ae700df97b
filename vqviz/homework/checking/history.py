"""A history is right if each step follows from the last, by an iteration or by a split."""

from itertools import pairwise

import numpy as np

from vqviz.homework.checking.conditions import (
    LBG,
    Codebook,
    Entry,
    Labels,
    centre_ranges,
    codewords_of,
    deviation,
    distortion,
    gaps,
    iterate,
    misplaced,
    miss,
    repeats,
    unrounded,
)
from vqviz.homework.checking.mistakes import (
    FLOORED,
    mistakes,
    pruning_mistakes,
    settled_by,
    settled_mistake,
)
from vqviz.lbg.distance import Array
from vqviz.wording.words import counted, point

MOST_UNLOGGED = 100  # iterations between one entry and the next
STEPS_TO_NAME = 4  # the faulty steps that are searched for a known mistake
TIE_EFFECT = 0.005  # the share of the distortion that breaking ties otherwise may cost


def history_fault(vectors: Array, entries: list[Entry]) -> str:
    """Where the history first goes wrong and, if a known mistake fits, why. Empty if nowhere."""
    faulty: list[int] = []
    for index, (before, after) in enumerate(pairwise(entries), 1):
        if follows(vectors, before, after):
            continue
        if faulty or not _follows_later(vectors, before, after):
            faulty.append(index)
        if len(faulty) == STEPS_TO_NAME:
            break
    if not faulty:
        return ""
    first = faulty[0]
    kind = "Codebook" if isinstance(entries[0], Codebook) else "Partition"
    where = f"{kind} {first + 1} of your {len(entries)} does not follow from the one before"
    difference = _difference(vectors, entries[first - 1], entries[first])
    causes = (_cause(vectors, entries[: index + 1]) for index in faulty)
    if cause := next(filter(None, causes), ""):
        return f"{where}: {difference}. Your steps do follow with {cause}"
    if mistake := settled_mistake(vectors, entries[-1], nearly_done=True):
        return f"{where}: {difference}. {settled_by(mistake)}"
    return f"{where}: {difference}."


def skips_iterations(vectors: Array, entries: list[Entry]) -> bool:
    """Whether the steps that do not follow may each be several iterations.

    Ties and rounding can derail a replay. So it is enough that they all go as low as one iteration
    would, if one of them can be replayed, or if there are several and no mistake fits them all.
    """
    steps = [k for k in range(1, len(entries)) if not repeats(entries[k - 1], entries[k])]
    odd = [k for k in steps if not follows(vectors, entries[k - 1], entries[k])]
    sizes = [len(codewords_of(vectors, entry)) for entry in entries]
    iterations = [k for k in steps if sizes[k - 1] == sizes[k]]
    for k in odd:
        before, after = (codewords_of(vectors, entry) for entry in entries[k - 1 : k + 1])
        lowest = distortion(vectors, iterate(vectors, before))
        if k not in iterations or distortion(vectors, after) > (1 + TIE_EFFECT) * lowest:
            return False
    if any(_follows_later(vectors, entries[k - 1], entries[k]) for k in odd):
        return True
    is_lone_slip = odd[-1] - odd[0] <= 1 and len(iterations) > 2 * len(odd)  # it spoils two steps
    return not is_lone_slip and not all(
        _cause(vectors, entries[: k + 1]) for k in odd[:STEPS_TO_NAME]
    )


def follows(vectors: Array, before: Entry, after: Entry) -> bool:
    if repeats(before, after):
        return True
    if isinstance(before, Labels) or isinstance(after, Labels):
        other_cells = not np.array_equal(np.unique(before.values), np.unique(after.values))
        return other_cells or not miss(vectors, before, after)
    if len(after) > len(before):
        return _is_split(vectors, before, after)
    ranges = centre_ranges(vectors, before)
    if np.isnan(ranges[0]).any():  # refilling an empty cell may move any codeword
        return True
    return len(after) == len(before) and not gaps(ranges, after).any()


def _is_split(vectors: Array, before: Codebook, after: Codebook) -> bool:
    """A small perturbation. One that was logged only after an update has lowered the distortion."""
    if distortion(vectors, after.values) <= distortion(vectors, before.values):
        return True
    parents = np.vstack([before.values, iterate(vectors, before.values)])
    offsets = np.abs(after.values - parents[LBG.nearest(parents, after.values)])
    spread = deviation(vectors)
    small = np.maximum(max(spread / 4, min(spread, 1)), np.abs(after.values) / 8)
    return bool((offsets <= small + after.margin + before.margin.max()).all())


def _follows_later(vectors: Array, before: Entry, after: Entry) -> bool:
    """Some programs log every tenth iteration, or only the first and the last."""
    codewords, goal = codewords_of(vectors, before), codewords_of(vectors, after)
    if len(codewords) != len(goal):
        return False
    logged = after if isinstance(after, Codebook) else unrounded(goal, vectors)
    for _ in range(MOST_UNLOGGED):
        last, codewords = codewords, iterate(vectors, codewords)
        if not gaps((codewords, codewords), logged).any():
            return True
        if np.array_equal(last, codewords):
            break
    return False


def _difference(vectors: Array, before: Entry, after: Entry) -> str:
    if isinstance(before, Labels) and isinstance(after, Labels):
        strays = misplaced(vectors, before, after)
        return (
            f"it puts {counted(len(strays), 'vector')} with a centroid that is not the nearest,"
            f" first the one in row {strays[0] + 1}"
        )
    assert isinstance(before, Codebook)
    assert isinstance(after, Codebook)
    if len(after) > len(before):
        return "its new codewords are not small perturbations of the old"
    if len(after) < len(before):
        return "it has fewer codewords, though no cell was empty"
    k = gaps(centre_ranges(vectors, before), after).argmax()
    centroid = iterate(vectors, before.values)[k]
    closest = after.values[LBG.nearest(after.values, centroid[None])[0]]
    m = np.abs(centroid - closest).argmax()
    if len(centroid) > 4:
        return (
            f"component {m + 1} of the centroid of the cell in row {k + 1} is"
            f" {centroid[m]:.6g}, and you have {closest[m]:.6g}"
        )
    return (
        f"the vectors nearest to {point(before.values[k])} have their centroid at"
        f" {point(centroid)}, and you have {point(closest)}"
    )


def _cause(vectors: Array, entries: list[Entry]) -> str:
    """The known mistake that gives the last of the entries from the one before."""
    before, after = entries[-2:]
    start, end = codewords_of(vectors, before), codewords_of(vectors, after)
    if len(start) != len(end):
        return ""
    if isinstance(after, Codebook) and not (end % 1).any():
        before, after = unrounded(start, vectors), unrounded(end, vectors)
        if not miss(vectors, before, after, FLOORED):
            return f"{FLOORED.name}. {FLOORED.advice}"
    for recipe in mistakes(vectors, start, end):
        if not miss(vectors, before, after, recipe):
            return f"{recipe.name}. {recipe.advice}"
    if isinstance(after, Codebook) and len(entries) > 2 and len(entries[-3].values) == len(end):
        for cause, codewords in pruning_mistakes(vectors, entries[-3].values, start):
            if not gaps((codewords, codewords), after).any():
                return cause
    return ""
