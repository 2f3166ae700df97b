"""LBG as it is often miswritten. A mistake is named by the conditions that a result does meet."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vqviz.homework.checking.conditions import (
    LBG,
    Codebook,
    Entry,
    Labels,
    Range,
    Recipe,
    centroids,
    codewords_of,
    iterate,
    mean_range,
    miss,
)
from vqviz.lbg.distance import Array
from vqviz.wording.words import number

TOKHURA = np.array([1, 3, 7, 13, 19, 22, 25, 33, 42, 50, 56, 61.0])  # for 12 cepstra
MOST_FITTING_WORK = 2**26  # vectors × codewords × dimension²
SQUARES = "Sum the squared differences."
MEANS = "A centroid is the mean of its cell."


def _median_range(members: Array, doubtful: Array) -> Range:
    """Of an even number of values, programs take either middle one, or their mean."""
    rising, count = np.sort(members, axis=0), len(members)
    lowest = max((count - 1 - len(doubtful)) // 2, 0)
    return rising[lowest], rising[count - 1 - lowest]


def _floored_range(members: Array, doubtful: Array) -> Range:
    """Python rounds a negative quotient down, and C towards zero."""
    low, high = mean_range(members, doubtful)
    return np.floor(low), np.trunc(high)


def _rounded_range(members: Array, doubtful: Array) -> Range:
    low, high = mean_range(members, doubtful)
    return np.ceil(low - 0.5), np.floor(high + 0.5)


def _overcounted_range(members: Array, doubtful: Array) -> Range:
    return mean_range(np.vstack([members, np.zeros_like(members[0])]), doubtful)


CITY_BLOCK = Recipe("cells by city-block distance", SQUARES, "cityblock")
MEDIANS = Recipe("medians for centroids", MEANS, centre=_median_range)
FLOORED = Recipe(
    "means floored to integers",
    "Divide, and keep the codebook, in floating point.",
    centre=_floored_range,
)
ROUNDED = Recipe(
    "means rounded to integers", "Keep the codebook in floating point.", centre=_rounded_range
)
COMMONEST = (CITY_BLOCK, MEDIANS, FLOORED)


def settled_mistake(vectors: Array, last: Entry, nearly_done: bool) -> Recipe | None:
    """The mistake that settles at `last`, or that comes ten times nearer to it than LBG does.

    A right program that stops when `nearly_done` leaves a few vectors about to change cell, and a
    mistake can account for a few by chance. So the evidence is counted.
    """
    codewords, lbg_miss = codewords_of(vectors, last), miss(vectors, last, last)
    closest, least = None, 0.1 * lbg_miss
    for recipe in mistakes(vectors, codewords, codewords):
        missed, evidence = miss(vectors, last, last, recipe), _evidence(vectors, last, recipe)
        needed = 8 if isinstance(recipe.weights, np.ndarray) else 3  # weights fit more by chance
        if not missed and (evidence >= needed or not nearly_done):
            return recipe
        if missed < least and evidence >= 10 and codewords.size >= 16:
            closest, least = recipe, missed
    return closest


def settled_by(mistake: Recipe) -> str:
    return f"Your result is where LBG settles with {mistake.name}. {mistake.advice}"


def _evidence(vectors: Array, last: Entry, recipe: Recipe) -> int:
    """How many vectors, or components of codewords, the mistake would account for."""
    codewords = codewords_of(vectors, last)
    if isinstance(last, Codebook) and recipe.centre is not mean_range:
        return codewords.size
    cells = last.cells if isinstance(last, Labels) else recipe.nearest(codewords, vectors)
    return int(np.count_nonzero(cells != LBG.nearest(codewords, vectors)))


def mistakes(vectors: Array, before: Array, after: Array) -> Iterator[Recipe]:
    """Those that might lead from one set of codewords to the other, the likeliest first."""
    yield from COMMONEST
    yield ROUNDED
    yield Recipe(
        "cells by city-block distance, and medians for centroids",
        f"{SQUARES} {MEANS}",
        "cityblock",
        centre=_median_range,
    )
    yield Recipe("cells by the largest difference alone (Chebyshev distance)", SQUARES, "chebyshev")
    yield Recipe("sums divided by one more than the count", MEANS, centre=_overcounted_range)
    dimension, variances = vectors.shape[1], vectors.var(axis=0)
    if dimension == 1:
        return
    short = np.append(np.ones(dimension - 1), 0)
    yield Recipe("a distance that leaves out the last component", SQUARES, weights=short)
    if dimension == len(TOKHURA):
        yield _weighted("Tokhura's", TOKHURA)
    if variances.all():
        yield _weighted("one over its variance", 1 / variances)
    if vectors.size * after.size <= MOST_FITTING_WORK:
        weights = _fitted_weights(vectors, before, after)
        listed = ", ".join(number(weight, 2) for weight in weights / weights.min())
        yield _weighted(f"roughly {listed}", weights)


def _weighted(which: str, weights: Array) -> Recipe:
    return Recipe(
        f"cells by a distance with weights for each component ({which})",
        "This check uses plain squared distance. If you meant the weights, multiply each column of"
        " the data and the codebook by the square root of its weight, and check again.",
        weights=weights,
    )


def _fitted_weights(vectors: Array, before: Array, after: Array) -> Array:
    """Gauss–Newton on the weights' logarithms. Cells change in jumps, so slopes take wide steps."""

    def residual(logs: Array) -> Array:
        return (iterate(vectors, before, replace(LBG, weights=np.exp(logs))) - after).ravel()

    axes = np.eye(vectors.shape[1])
    tried = [np.zeros(len(axes))]
    for step in (1, 1, 0.7, 0.5, 0.4, 0.3, 0.2, 0.2):
        logs = tried[-1]
        slopes = [residual(logs + step * axis) - residual(logs - step * axis) for axis in axes]
        change = np.linalg.lstsq(np.transpose(slopes) / (2 * step), -residual(logs), 0.02)[0]
        tried.append(logs + np.clip(change - change.mean(), -1, 1))
    return np.exp(min(tried, key=lambda logs: np.linalg.norm(residual(logs))))


def pruning_mistakes(vectors: Array, earlier: Array, before: Array) -> Iterator[tuple[str, Array]]:
    """What a search that starts from each vector's last cell would make of `before`, if faulty."""
    cells, everyone = LBG.nearest(earlier, vectors), np.arange(len(vectors))
    distances = LBG.distances(before, vectors) ** 2
    spacings = LBG.distances(before, before)[:, cells] ** 2
    survivors = np.where(spacings > 2 * distances[cells, everyone], np.inf, distances)
    yield (
        "TIE comparing squared distances with 2·D. It must be 4·D.",
        centroids(vectors, survivors.argmin(axis=0), before),
    )
    fixed = (earlier == before).all(axis=1)
    yield (
        "skipping the vectors in fixed cells, as Kim & Kang's approximate rule does.",
        centroids(vectors, np.where(fixed[cells], cells, distances.argmin(axis=0)), before),
    )
