"""Whether a program's result is LBG's, and what to tell its author."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from vqviz.homework.checking.conditions import (
    LBG,
    Codebook,
    Entry,
    Labels,
    Recipe,
    centre_ranges,
    centroids,
    codewords_of,
    deviation,
    distortion,
    gaps,
    iterate,
    miss,
    repeats,
    unrounded,
)
from vqviz.homework.checking.history import history_fault, skips_iterations
from vqviz.homework.checking.mistakes import COMMONEST, FLOORED, settled_by, settled_mistake
from vqviz.homework.checking.output import Line, lines_of
from vqviz.homework.checking.readings import (
    COARSEST,
    FEW_VECTORS,
    commonest_rows,
    printed_rounding,
    readings,
)
from vqviz.lbg.distance import Array
from vqviz.lbg.options import LARGEST, as_vectors
from vqviz.lbg.train import train
from vqviz.wording.words import counted, number, percent

MOST_MATCHINGS, MOST_TERMS = 2**24, 2**29  # vectors × codewords, and × dimension
SMALL_GAIN = 0.01


@dataclass(frozen=True)
class Verdict:
    right: bool
    lines: tuple[str, ...]
    weak_data: bool = False  # a common mistake could have given this right result

    @property
    def message(self) -> str:
        return " ".join(self.lines)


def check(data: ArrayLike, result: bytes, size: int, ours: float | None = None) -> Verdict:
    """`result` is what the program printed or saved. `ours` is the distortion to compare with."""
    vectors = as_vectors(data)
    if len(vectors) * size > MOST_MATCHINGS or vectors.size * size > MOST_TERMS:
        raise ValueError(
            f"This is too much to check: the limit is {MOST_MATCHINGS:,} for vectors × codewords,"
            f" and {MOST_TERMS:,} for that × dimension."
        )
    lines = lines_of(result)
    ours = our_distortion(vectors, size) if ours is None else ours
    verdicts = []
    with np.errstate(invalid="ignore", over="ignore"):  # a result may hold NaN or infinity
        for entries in readings(vectors, lines, size):
            verdicts.append(_judge(vectors, entries, size, ours))
            if verdicts[-1].right:
                return verdicts[-1]
    return verdicts[0] if verdicts else Verdict(False, (_wrong_shape(vectors, lines, size),))


def our_distortion(vectors: Array, size: int) -> float:
    """From splitting. Points that can be traced by hand get δ = 1, as in the lessons."""
    by_hand = len(vectors) < FEW_VECTORS and not (vectors % 1).any()
    return train(vectors, size, delta=1 if by_hand else None, tolerance=0).distortion


def _wrong_shape(vectors: Array, lines: list[Line], size: int) -> str:
    count, dimension = vectors.shape
    rows, width = commonest_rows(lines, 1)[0].shape
    return (
        f"The result has {counted(rows, 'row')} of {counted(width, 'number')}. A codebook has"
        f" {counted(size, 'row')} of {dimension}, and labels are {count:,} cell numbers from 0 to"
        f" {size - 1} or from 1 to {size}."
    )


def _judge(vectors: Array, entries: list[Entry], size: int, ours: float) -> Verdict:
    last = entries[-1]
    if not (np.abs(last.values) <= LARGEST).all():
        cause = "A codeword is NaN or infinite, as when an empty cell's sum is divided by 0."
        return Verdict(False, (cause, "Give an empty cell a new codeword, or let it keep its own."))
    entries = [entry for entry in entries if (np.abs(entry.values) <= LARGEST).all()]
    codewords = codewords_of(vectors, last)
    cells = last.cells if isinstance(last, Labels) else LBG.nearest(codewords, vectors)
    yours = float(((vectors - codewords[cells]) ** 2).sum(axis=1).mean())
    unused = size - len(np.unique(cells))

    fault = history_fault(vectors, entries)
    if fault and skips_iterations(vectors, entries):
        fault, entries = "", [last]
    if not fault and yours > ours:
        fault = _collapse(codewords, cells, size)
    gain = 0.0
    if not fault:
        fault, gain = _final_fault(vectors, entries, cells, yours)
    comparison = _comparison(yours, ours, right=not fault)
    if fault:
        return Verdict(False, (fault, *_coarse_printing(vectors, last), comparison))

    lines = [_praise(entries, gain), comparison]
    if unused:
        lines.append(f"It leaves {counted(unused, 'cell')} empty.")
    hidden = [recipe.name for recipe in COMMONEST if _meets(vectors, last, recipe)]
    if hidden:
        lines.append(
            "This data cannot expose some mistakes, since the same result would stand with"
            f" {', or with '.join(hidden)}."
        )
    return Verdict(True, tuple(lines), weak_data=bool(hidden))


def _meets(vectors: Array, entry: Entry, recipe: Recipe) -> bool:
    """Both conditions, with the cells that the codewords make exactly as they are printed."""
    if isinstance(entry, Labels):
        return not miss(vectors, entry, entry, recipe)
    exact = unrounded(entry.values, vectors)
    ranges = centre_ranges(vectors, exact, recipe)
    return not gaps(ranges, exact if recipe is FLOORED else entry).any()


def _collapse(codewords: Array, cells: Array, size: int) -> str:
    """One codeword at the centroid and the rest unused would meet both conditions."""
    used = np.unique(cells)
    copies = np.count_nonzero(LBG.distances(codewords[used], codewords) == 0) - len(used)
    if copies >= size / 2:
        return "Half of the codewords or more are copies of others. A split must move them apart."
    if len(used) < size / 2:
        return f"Your result uses only {counted(len(used), 'codeword')} of {size}."
    return ""


def _final_fault(
    vectors: Array, entries: list[Entry], cells: Array, yours: float
) -> tuple[str, float]:
    """What is wrong with where the program ended, and what one more iteration would gain."""
    last = entries[-1]
    if not yours or _meets(vectors, last, LBG):
        return "", 0.0
    codewords = codewords_of(vectors, last)
    if isinstance(last, Labels):
        moved = LBG.nearest(codewords, vectors)
        after = ((vectors - centroids(vectors, moved, codewords)[moved]) ** 2).sum(axis=1).mean()
        rounding = 0.0
    else:
        after = distortion(vectors, iterate(vectors, codewords))
        rounding = (last.margin[cells] ** 2).sum(axis=1).mean()
    gain = float(1 - after / yours)
    nearly_done = gain < SMALL_GAIN + rounding / yours

    # Printed as whole numbers, floored means can pass for rounded ones, so they are tried first.
    if isinstance(last, Codebook) and _meets(vectors, last, FLOORED):
        return settled_by(FLOORED), gain
    # Among few vectors, breaking one tie the other way can gain much.
    if not miss(vectors, last, last) and (nearly_done or len(vectors) < FEW_VECTORS):
        return "", 0.0
    earlier = (entry for entry in reversed(entries) if not repeats(entry, last))
    before = next((codewords_of(vectors, entry) for entry in earlier), codewords[:0])
    if len(before) == len(codewords):
        # Its last step is known to be right, and a threshold may fairly stop it on a plateau.
        if nearly_done or yours > (1 - SMALL_GAIN) * distortion(vectors, before):
            return "", gain
        advice = "It stops too soon."
    elif mistake := settled_mistake(vectors, last, nearly_done):
        return settled_by(mistake), gain
    elif nearly_done:
        return "", gain
    else:
        advice = (
            "Either it stops too soon, and should go on until no vector changes cell, or a step is"
            " wrong. The codebook of every iteration would show which."
        )
    return f"One more iteration would lower the distortion by {percent(gain)}. {advice}", gain


def _coarse_printing(vectors: Array, last: Entry) -> list[str]:
    if isinstance(last, Labels):
        return []
    if printed_rounding(last.values).max() <= COARSEST * deviation(vectors):
        return []
    return ["If you rounded only for printing, print more digits and check again."]


def _praise(entries: list[Entry], gain: float) -> str:
    steps = "Each step follows from the last. " if len(entries) > 1 else ""
    if gain > 0:
        further = percent(gain) if gain >= SMALL_GAIN else "under 1%"
        return f"Right. {steps}One more iteration would lower the distortion by {further}."
    return (
        f"Right. {steps}Each vector is with its nearest codeword, and each codeword is the centroid"
        " of its cell."
    )


def _comparison(yours: float, ours: float, right: bool) -> str:
    sentence = f"Your distortion per vector is {number(yours)}"
    if abs(yours - ours) <= 0.0005 * ours:
        return f"{sentence}, the same as ours."
    by = f"{percent(abs(yours / ours - 1))} " if ours else ""
    sentence += f", {by}{'higher' if yours > ours else 'lower'} than our {number(ours)}"
    return f"{sentence}: another start ends at another local optimum." if right else f"{sentence}."
