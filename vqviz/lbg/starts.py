"""Where training begins: Steps 1 to 3 of Chen & Hsieh, and the other starts in one table."""

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from vqviz.lbg.centroids import Cells
from vqviz.lbg.distance import Array, distance, errors_of, frozen
from vqviz.lbg.kernels.compiler import kernel
from vqviz.lbg.kernels.threads import heartbeat
from vqviz.lbg.partition import Before, Codebook


def first_codebook(vectors: Array, size: int, init: str | Array, seed: int) -> Array:
    if not isinstance(init, str):
        return init
    return frozen(STARTS[init].seeder(vectors, size, seed))


def too_few(vectors: Array, size: int, init: str | Array) -> Array | None:
    """The distinct vectors, if each can have a codeword to itself: then there is no training."""
    different = distinct(vectors, size + 1)
    if len(different) < size or (len(different) == size and isinstance(init, str)):
        return frozen(different)
    return None


def centroid_of_all(vectors: Array, size: int, seed: int) -> Array:
    """Steps 1 and 2: one codeword, for `split` to divide."""
    whole = Cells(vectors, 1)
    whole.assign(frozen(np.zeros(len(vectors), np.int16)))
    return whole.update(vectors[:1])[0]


def default_delta(vectors: Array, centroid: Array) -> float:
    """1% of the data's spread."""
    variance = Before.measure(vectors, centroid).errors.mean() / vectors.shape[1]
    return 0.01 * float(np.sqrt(variance))


def split(vectors: Array, codewords: Array, labels: Array, delta: float, most: int) -> Codebook:
    """Step 3: C becomes C + δ and C − δ. With room for `most`, only the worst cells may split."""
    size = len(codewords)
    chosen = np.arange(size)
    if 2 * size > most:
        distortions = np.bincount(labels, errors_of(vectors, codewords, labels), size)
        chosen = np.argsort(-distortions, kind="stable")[: most - size]
    parents = np.sort(np.append(np.arange(size), chosen))
    halves, first_half = codewords[parents], parents.searchsorted(chosen)
    halves[first_half] += delta
    halves[first_half + 1] -= delta
    return Codebook.new(halves, parents)


def distinct(vectors: Array, enough: int, order: Array | None = None) -> Array:
    """The first `enough` different vectors, or all that there are."""
    seen: dict[bytes, None] = {}
    for chunk in _chunks(vectors, order, 2 * enough):
        rows = (chunk + 0.0).view(f"V{8 * vectors.shape[1]}")  # adding 0.0 turns −0.0 into 0.0
        seen.update(dict.fromkeys(rows.ravel().tolist()))
        if len(seen) >= enough:
            break
    return np.frombuffer(b"".join(seen)).reshape(len(seen), -1)[:enough].copy()


def _chunks(vectors: Array, order: Array | None, length: int) -> Iterator[Array]:
    first = 0
    while first < len(vectors):
        part = slice(first, first + length)
        yield vectors[part] if order is None else vectors[order[part]]
        first, length = first + length, min(2 * length, 65536)


def first_vectors(vectors: Array, size: int, seed: int) -> Array:
    return distinct(vectors, size)


def random_vectors(vectors: Array, size: int, seed: int) -> Array:
    return distinct(vectors, size, np.random.RandomState(seed).permutation(len(vectors)))


def principal(vectors: Array, size: int, seed: int = 0) -> Array:
    """Cut the cell of highest distortion across its principal axis, one cell at a time."""

    def cell(members: Array) -> tuple[float, int, Array, Array]:
        points = vectors[members]
        centroid = points.mean(axis=0)
        points -= centroid
        return -float(np.vdot(points, points)), int(members[0]), members, centroid

    cells = [cell(np.arange(len(vectors)))]
    uncuttable: list[Array] = []
    while cells and len(cells) + len(uncuttable) < size:
        heartbeat.get()()
        *_, members, centroid = heapq.heappop(cells)
        offsets = vectors[members] - centroid
        axis = np.linalg.eigh(offsets.T @ offsets)[1][:, -1]
        beyond = offsets @ (axis * np.sign(axis[np.abs(axis).argmax()])) > 0
        if beyond.all() or not beyond.any():  # one vector repeated: its distortion is rounding
            uncuttable.append(centroid)
            continue
        heapq.heappush(cells, cell(members[beyond]))
        heapq.heappush(cells, cell(members[~beyond]))
    centroids = [centroid for *_, centroid in sorted(cells, key=lambda cell: cell[1])]
    return np.resize(centroids + uncuttable, (size, vectors.shape[1]))


def kmeans_plus_plus(vectors: Array, size: int, seed: int) -> Array:
    """Greedy k-means++: draw a few vectors, likelier the larger their error; keep the best."""
    codebook, rng = np.empty((size, vectors.shape[1])), np.random.RandomState(seed)
    labels, errors = np.zeros(len(vectors), np.int16), np.full(len(vectors), np.inf)
    draws = rng.randint(len(vectors), size=1)
    codebook[0] = vectors[draws[0]]
    for index in range(size):
        heartbeat.get()()
        known = codebook[: max(index, 1)]
        spacings = ((known - vectors[draws, None]) ** 2).sum(axis=2)
        gains = [
            _capture(vectors, vectors[draw], row, labels, errors, -1)
            for draw, row in zip(draws, spacings, strict=True)
        ]
        best = int(np.argmax(gains))
        codebook[index] = vectors[draws[best]]
        _capture(vectors, vectors[draws[best]], spacings[best], labels, errors, index)
        odds = np.cumsum(errors)
        draws = np.searchsorted(odds, odds[-1] * (1 - rng.random(2 + int(np.log(size)))))
    return codebook


@kernel
def _capture(
    vectors: Array, seed: Array, spacings: Array, labels: Array, errors: Array, label: int
) -> float:
    """The distortion that a new codeword would remove. With a label ≥ 0 it takes its vectors."""
    gain = 0.0
    for i in range(len(vectors)):
        if spacings[labels[i]] < 4 * errors[i]:  # TIE
            error = distance(vectors[i], seed)
            if error < errors[i]:
                gain += errors[i] - error
                if label >= 0:
                    labels[i], errors[i] = label, error
    return gain


class Start(NamedTuple):
    name: str
    label: str
    opening: str  # a sentence, to be filled in with the numbers of {vectors} and {codewords}
    seeder: Callable[[Array, int, int], Array]  # from the vectors, the size and a random seed


_ROWS = (
    Start(
        "split",
        "Binary splitting",
        "Training starts with one codeword: the centroid of all {vectors}.",
        centroid_of_all,
    ),
    Start(
        "principal",
        "Principal axes",
        "Training starts from {codewords}, made by cutting cells across their main axes.",
        principal,
    ),
    Start(
        "random",
        "Random vectors",
        "Training starts from {codewords}, picked at random among the {vectors}.",
        random_vectors,
    ),
    Start(
        "first",
        "First vectors",
        "Training starts from {codewords}: the first distinct ones of the {vectors}.",
        first_vectors,
    ),
    Start(
        "kmeans++",
        "k-means++",
        "Training starts from {codewords}, drawn far apart by k-means++.",
        kmeans_plus_plus,
    ),
)
STARTS = {start.name: start for start in _ROWS}
