"""Quantisers that are cheaper to search than LBG's codebook, and lose some quality for it.

Each is a tree of cells: a vector goes from a cell to the nearest of its parts, down to a leaf.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, errors_of, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import train

Box = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y


class Cell(NamedTuple):
    codeword: Array
    parts: tuple["Cell", ...] = ()


@dataclass(frozen=True, eq=False)
class Rival:
    root: Cell
    codebook: Array  # the leaves' codewords
    labels: Array
    distortion: float
    multiplications: float  # to encode one vector, on average
    wasted: Array  # the codewords that no vector goes to
    astray: Array  # the vectors that go to a codeword that is not their nearest

    def borders(self, box: Box) -> tuple[Array, Array]:
        """For 2-D: the cells' borders in a box, as rows x1, y1, x2, y2, and each one's depth."""
        left, bottom, right, top = box
        walls = np.array([[-1, 0, -left], [0, -1, -bottom], [1, 0, right], [0, 1, top]], float)
        rows = np.reshape(list(_borders(self.root, walls, 0)), (-1, 5))
        return rows[:, :4], rows[:, 4].astype(np.uint8)


def scalar(vectors: Array, size: int) -> Rival:
    """Each component is quantised alone, with the best share of at most `size` combinations."""
    vectors = as_vectors(vectors)
    dimension = vectors.shape[1]

    @cache
    def best(component: int, room: int) -> tuple[float, tuple[Array, ...]]:
        """The least distortion of the components from this one on, and their levels."""
        if component == dimension:
            return 0.0, ()
        shares = []
        for count in sorted({room // rest for rest in range(1, room + 1)}):
            run, (distortion, levels) = lloyd(component, count), best(component + 1, room // count)
            shares.append((run.distortion + distortion, (np.sort(run.codebook[:, 0]), *levels)))
        return min(shares, key=lambda share: share[0])

    @cache
    def lloyd(component: int, count: int) -> Run:
        values = vectors[:, component]
        runs = (train(values, count, "fast", "kmeans++", tolerance=0, seed=k) for k in range(6))
        return min(runs, key=lambda run: run.distortion)

    def grid(chosen: tuple[float, ...]) -> Cell:
        levels = best(0, size)[1][len(chosen)] if len(chosen) < dimension else ()
        codeword = np.pad(np.array(chosen, float), (0, dimension - len(chosen)))
        return Cell(codeword, tuple(grid((*chosen, level)) for level in levels))

    return _encode(vectors, grid(()), by_thresholds=True)


def tree(vectors: Array, size: int) -> Rival:
    """Each cell is cut in two by LBG on its own vectors, until there are `size`."""

    def grow(members: Array, codeword: Array, leaves: int) -> Cell:
        run = train(members, 2, "fast") if leaves > 1 else None
        if run is None or len(run.codebook) < 2:
            return Cell(codeword)
        shares = (leaves - leaves // 2, leaves // 2)
        halves = (grow(members[run.labels == k], run.codebook[k], shares[k]) for k in (0, 1))
        return Cell(codeword, tuple(halves))

    vectors = as_vectors(vectors)
    return _encode(vectors, grow(vectors, vectors.mean(axis=0), size))


def two_stage(vectors: Array, size: int) -> Rival:
    """A second codebook quantises what the first leaves over. Their sums number at most `size`."""
    vectors, bits = as_vectors(vectors), int(size).bit_length() - 1
    second_size = 2 ** (bits // 2)
    first = train(vectors, size // second_size, "fast")
    second = train(vectors - first.codebook[first.labels], second_size, "fast")
    cells = (Cell(c, tuple(Cell(c + r) for r in second.codebook)) for c in first.codebook)
    return _encode(vectors, Cell(vectors.mean(axis=0), tuple(cells)))


RIVALS = {"scalar": scalar, "tree": tree, "two-stage": two_stage}


def gain(distortion: float, rival_distortion: float) -> float:
    """How many dB better than a rival a distortion is."""
    if distortion == rival_distortion:
        return 0.0
    with np.errstate(divide="ignore"):
        return float(10 * (np.log10(rival_distortion) - np.log10(distortion)))


def _encode(vectors: Array, root: Cell, by_thresholds: bool = False) -> Rival:
    """A scalar quantiser only compares with thresholds, so it multiplies nothing."""
    leaves: list[Array] = []
    labels, distances = np.zeros(len(vectors), np.int16), np.zeros(len(vectors))

    def descend(cell: Cell, members: Array) -> None:
        if not cell.parts:
            labels[members] = len(leaves)
            leaves.append(cell.codeword)
            return
        choices = np.zeros(len(members), np.int16)
        if len(members) and len(cell.parts) > 1:
            choices = nearest(frozen(vectors[members]), _codewords(cell))
            distances[members] += len(cell.parts)
        for k, part in enumerate(cell.parts):
            descend(part, members[choices == k])

    descend(root, np.arange(len(vectors)))
    codebook = frozen(np.array(leaves))
    errors = errors_of(vectors, codebook, frozen(labels))
    least = errors_of(vectors, codebook, frozen(nearest(vectors, codebook)))
    return Rival(
        root,
        codebook,
        labels,
        distortion=float(errors.mean()),
        multiplications=0.0 if by_thresholds else float(distances.mean()) * vectors.shape[1],
        wasted=np.setdiff1d(np.arange(len(codebook)), labels),
        astray=np.flatnonzero(errors > least * (1 + 1e-9)),  # by more than rounding
    )


def _codewords(cell: Cell) -> Array:
    return frozen(np.array([part.codeword for part in cell.parts]))


def _borders(cell: Cell, walls: Array, depth: int) -> Iterator[list[float]]:
    """The borders inside a cell. A wall (a, b, c) keeps the side where a·x + b·y ≤ c."""
    if not cell.parts:
        return
    codewords = _codewords(cell)
    squares = (codewords**2).sum(axis=1)
    # Row j of bisectors[i] is the wall that keeps the points nearer to codeword i than to j.
    bisectors = [
        np.column_stack([codewords - codeword, (squares - square) / 2])
        for codeword, square in zip(codewords, squares, strict=True)
    ]
    for i, j in combinations(range(len(codewords)), 2):
        others = np.vstack([walls, np.delete(bisectors[i], [i, j], axis=0)])
        along = bisectors[i][j, [1, 0]] * (-1, 1)
        if ends := _clip((codewords[i] + codewords[j]) / 2, along, others):
            yield [*ends, depth]
    for part, own_walls in zip(cell.parts, bisectors, strict=True):
        yield from _borders(part, np.vstack([walls, own_walls]), depth + 1)


def _clip(middle: Array, along: Array, walls: Array) -> list[float]:
    """The ends of the line middle + t·along within the walls, if any of it is."""
    room, rate = walls[:, 2] - walls[:, :2] @ middle, walls[:, :2] @ along
    if not along.any() or (room[rate == 0] < 0).any():
        return []
    first, last = (room[rate < 0] / rate[rate < 0]).max(), (room[rate > 0] / rate[rate > 0]).min()
    return [*(middle + first * along), *(middle + last * along)] if first < last else []
