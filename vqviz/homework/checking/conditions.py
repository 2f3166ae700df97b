"""LBG's two conditions, tested on numbers that are only as good as their last printed digit.

A vector that is tied between cells, or would be within the rounding of the codewords, may be in
any of them. So a cell's centre is a range, and a codeword is faulted only outside that range.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from vqviz.lbg.distance import Array

Range = tuple[Array, Array]  # the least and the greatest value of each component


def mean_range(members: Array, doubtful: Array) -> Range:
    """The extremes come from admitting the lowest few doubtful values, or the highest few."""
    total = members.sum(axis=0)
    mean = total / len(members)
    if not len(doubtful):
        return mean, mean
    rising = np.sort(doubtful, axis=0)
    counts = len(members) + np.arange(1, len(doubtful) + 1)[:, None]
    lowest = ((total + rising.cumsum(axis=0)) / counts).min(axis=0)
    highest = ((total + rising[::-1].cumsum(axis=0)) / counts).max(axis=0)
    return np.minimum(mean, lowest), np.maximum(mean, highest)


@dataclass(frozen=True, eq=False)
class Recipe:
    """How a program measures distance, and where it puts the codeword of a cell."""

    name: str = ""
    advice: str = ""
    metric: str = "euclidean"  # as scipy names it
    weights: Array | float = 1.0  # of the squared differences
    centre: Callable[[Array, Array], Range] = field(default=mean_range)

    def distances(self, codewords: Array, vectors: Array) -> Array:
        """A row for each codeword. They are not squared, so the triangle inequality holds."""
        scale = np.sqrt(self.weights)
        return cdist(codewords * scale, vectors * scale, self.metric)

    def nearest(self, codewords: Array, vectors: Array) -> Array:
        return self.distances(codewords, vectors).argmin(axis=0)


LBG = Recipe()


@dataclass(frozen=True, eq=False)
class Codebook:
    values: Array
    margin: Array  # how far each value may be from the one that the program held

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: slice | Array) -> "Codebook":
        return Codebook(self.values[rows], self.margin[rows])


def unrounded(values: Array, vectors: Array) -> Codebook:
    """Values taken as they stand, but for the error of a program that works in single precision."""
    spread, sizes = deviation(vectors), np.abs(values)
    return Codebook(values, 1e-4 * spread + np.minimum(2e-7 * sizes, 1e-3 * spread + 1e-14 * sizes))


def deviation(vectors: Array) -> float:
    return float(np.sqrt(vectors.var(axis=0).mean()))


def possible_cells(vectors: Array, codebook: Codebook, recipe: Recipe = LBG) -> Array:
    """possible[k, i] says whether codeword k could be the nearest to vector i."""
    distances = recipe.distances(codebook.values, vectors)
    slack = recipe.distances(codebook.margin, np.zeros((1, vectors.shape[1])))
    return distances - slack <= (distances + slack).min(axis=0)


def centre_ranges(vectors: Array, codebook: Codebook, recipe: Recipe = LBG) -> Range:
    """Where each cell's centre may lie. It is NaN for a cell that may be empty."""
    possible = possible_cells(vectors, codebook, recipe)
    certain = possible.sum(axis=0) == 1
    low, high = np.full((2, *codebook.values.shape), np.nan)
    for k, cell in enumerate(possible):
        members = vectors[cell & certain]
        if len(members):
            low[k], high[k] = recipe.centre(members, vectors[cell & ~certain])
    return low, high


def gaps(ranges: Range, codebook: Codebook) -> Array:
    """The squared distance from each cell's range to its codeword, in whatever order they come."""
    low, high = ranges

    def outside(paired: Codebook) -> Array:
        beyond = np.maximum(low - paired.values, paired.values - high) - paired.margin
        return (np.fmax(beyond, 0) ** 2).sum(axis=1)

    in_order = outside(codebook)
    if not in_order.any():
        return in_order
    costs = np.nan_to_num(cdist((low + high) / 2, codebook.values, "sqeuclidean"))
    reordered = outside(codebook[linear_sum_assignment(costs)[1]])
    return in_order if reordered.any() else reordered


def centroids(vectors: Array, labels: Array, codewords: Array) -> Array:
    """An empty cell keeps its codeword."""
    counts = np.bincount(labels, minlength=len(codewords))[:, None]
    sums = np.transpose([np.bincount(labels, column, len(codewords)) for column in vectors.T])
    return np.where(counts > 0, sums / np.maximum(counts, 1), codewords)


def iterate(vectors: Array, codewords: Array, recipe: Recipe = LBG) -> Array:
    return centroids(vectors, recipe.nearest(codewords, vectors), codewords)


def distortion(vectors: Array, codewords: Array) -> float:
    return float((LBG.distances(codewords, vectors).min(axis=0) ** 2).mean())


@dataclass(frozen=True, eq=False)
class Labels:
    """The cell of each vector, in the program's own numbering."""

    values: Array

    @property
    def cells(self) -> Array:
        """Numbered from 0, with no gaps."""
        return np.unique(self.values, return_inverse=True)[1]

    def centres(self, vectors: Array, recipe: Recipe = LBG) -> Codebook:
        cells, nothing = self.cells, vectors[:0]
        ranges = [recipe.centre(vectors[cells == k], nothing) for k in range(cells.max() + 1)]
        return unrounded(np.mean(ranges, axis=1), vectors)


def misplaced(vectors: Array, before: Labels, after: Labels, recipe: Recipe = LBG) -> Array:
    """The vectors that `after` does not put with the nearest of the centres of `before`."""
    possible = possible_cells(vectors, before.centres(vectors, recipe), recipe)
    return np.flatnonzero(~possible[after.cells, np.arange(len(vectors))])


Entry = Codebook | Labels


def codewords_of(vectors: Array, entry: Entry) -> Array:
    return entry.values if isinstance(entry, Codebook) else entry.centres(vectors).values


def repeats(before: Entry, after: Entry) -> bool:
    """Whether one entry is the other logged again, perhaps sorted or with fewer digits."""
    if isinstance(before, Labels) or isinstance(after, Labels):
        return np.array_equal(before.values, after.values)
    ranges = before.values - before.margin, before.values + before.margin
    return len(before) == len(after) and not gaps(ranges, after).any()


def miss(vectors: Array, before: Entry, after: Entry, recipe: Recipe = LBG) -> float:
    """How far one iteration of the recipe is from turning `before` into `after`."""
    if isinstance(before, Labels) and isinstance(after, Labels):
        return len(misplaced(vectors, before, after, recipe)) ** 2
    assert isinstance(before, Codebook)
    assert isinstance(after, Codebook)
    return float(gaps(centre_ranges(vectors, before, recipe), after).sum())
