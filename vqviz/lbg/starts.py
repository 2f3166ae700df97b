"""Initial codebooks. Binary splitting needs partitions, so it lives in the training loop."""

import heapq
from collections.abc import Callable, Iterator

import numpy as np

from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels.compiler import kernel
from vqviz.lbg.kernels.threads import heartbeat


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


def first_vectors(vectors: Array, size: int, rng: np.random.RandomState) -> Array:
    return distinct(vectors, size)


def random_vectors(vectors: Array, size: int, rng: np.random.RandomState) -> Array:
    return distinct(vectors, size, rng.permutation(len(vectors)))


def principal(vectors: Array, size: int, rng: object = None) -> Array:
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


def kmeans_plus_plus(vectors: Array, size: int, rng: np.random.RandomState) -> Array:
    """Greedy k-means++: draw a few vectors, likelier the larger their error; keep the best."""
    codebook = np.empty((size, vectors.shape[1]))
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


SEEDERS: dict[str, Callable[[Array, int, np.random.RandomState], Array]] = {
    "principal": principal,
    "random": random_vectors,
    "first": first_vectors,
    "kmeans++": kmeans_plus_plus,
}
STARTS = ("split", *SEEDERS)
