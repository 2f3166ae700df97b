"""Cutting a history into codebooks, when nothing in it shows where one ends."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from vqviz.homework.checking.conditions import LBG, Codebook, Entry, deviation
from vqviz.homework.checking.history import follows
from vqviz.lbg.distance import Array

MOST_SINGLE_SPLITS = 32  # past this size they would make too many cuts to try
Cost = Callable[[Codebook, Codebook], float]


def cuts(vectors: Array, rows: Codebook, size: int) -> Iterator[list[Entry]]:
    """The cut that looks most like a run, and then, if there is one, a cut that makes it right."""

    def fault(before: Codebook, after: Codebook) -> float:
        return 0 if follows(vectors, before, after) else math.inf

    for cost in (_movement, fault):
        if history := _cheapest_cut(rows, size, cost):
            yield history


def _movement(before: Codebook, after: Codebook) -> float:
    """In a run, a codeword is near its place in the last codebook, or near its parent."""
    if len(before) == len(after):
        moved = np.linalg.norm(after.values - before.values, axis=1).sum()
        half = len(after) // 2
        # Two codebooks mistaken for one would hardly move either, but its halves would be alike.
        halves = np.linalg.norm(after.values[:half] - after.values[half : 2 * half], axis=1)
        return float(moved + np.maximum(deviation(after.values) / 2 - halves, 0).sum())
    distances = LBG.distances(before.values, after.values)
    moved = distances.min(axis=0).sum()
    one_at_a_time = len(before) > (len(after) + 1) // 2  # a rarer recipe, and an easy fit
    return float(moved + distances.mean() * 2 if one_at_a_time else moved)


def _cheapest_cut(rows: Codebook, size: int, cost: Cost) -> list[Entry]:
    """A shortest path from the last codebook back to the first row. Empty if there is none."""
    # A place in the search is its cost, where its codebook starts, and where the later ones do.
    waiting: list[tuple[float, int, tuple[int, ...]]] = [(0, len(rows) - size, (len(rows),))]
    seen = set()
    while waiting:
        so_far, start, later = heapq.heappop(waiting)
        if start == 0:
            return [rows[first:last] for first, last in pairwise((0, *later))]
        if (start, later[0]) in seen:
            continue
        seen.add((start, later[0]))
        after = rows[start : later[0]]
        for count in _sizes_before(len(after)):
            step = cost(rows[start - count : start], after) if count <= start else math.inf
            if step < math.inf:
                heapq.heappush(waiting, (so_far + step, start - count, (start, *later)))
    return []


def _sizes_before(size: int) -> set[int]:
    """An iteration, a split of every codeword, of as many as are needed, or of one."""
    power_below = 2 ** (size - 1).bit_length() // 2
    one_fewer = size - 1 if size <= MOST_SINGLE_SPLITS else 0
    return {size, (size + 1) // 2, power_below, one_fewer} - {0}
