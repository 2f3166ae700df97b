"""method="fast": full search's labels from a small part of its distances. It counts nothing.

Codewords are packed in groups of near neighbours. Each vector keeps an upper bound on the
distance to its own codeword and, for each group, a lower bound on the distance to the others
(Yinyang k-means, Ding et al. 2015). When codewords move the bounds loosen by as much, and only
groups whose bound has crossed are looked at again. This file keeps that state between passes;
fast_loops.py does the work.
"""

from functools import partial

import numpy as np

from vqviz.lbg.distance import Array, all_distances, frozen
from vqviz.lbg.kernels.compiler import JIT_IS_OFF, better_plain
from vqviz.lbg.kernels.fast_loops import CHUNK, EMPTY, STRIDE, coarsen, pack, search_chunks
from vqviz.lbg.kernels.lanes import LANES
from vqviz.lbg.kernels.threads import SharedLoop

MAX_GROUPS = 64
MAX_BOUNDS = 2**25  # over all vectors: 128 MB
COARSE_RANGE = 2.0**40  # float32 copies are scaled to this, far from overflow and underflow


class FastSearch:
    """Partitions the vectors among successive codebooks of one size."""

    def __init__(self, vectors: Array, once: bool = False) -> None:
        """For one codebook only, bounds are of no use: a few groups, in any order, are quickest."""
        self.vectors, self.once = vectors, once
        self.chunks = -(-len(vectors) // CHUNK)
        self.last: Array | None = None

    def run(self, codebook: Array) -> Array:
        if JIT_IS_OFF or better_plain(search_chunks, len(self.vectors) * codebook.size):
            return _full_search(self.vectors, codebook)  # lanes.py exists only as machine code
        if self.last is None:
            self._prepare(codebook)
        last = codebook if self.last is None else self.last
        pack(codebook, last, self.last is None, self.centre, self.scale, self.slots, *self.packed)
        self.last = codebook
        state = self.vectors, self.coarse, self.labels, self.bounds
        book = codebook, self.slots, self.members, *self.packed
        groups, width = self.members.shape

        def search_part(first: int, last: int) -> None:
            lists, found = np.empty((groups + 2) * STRIDE, np.int32), np.empty(STRIDE, np.float32)
            scratch = lists, found, np.empty((4, max(CHUNK, width)))
            search_chunks(*state, *book, self.scale, *scratch, first, last)

        self.loop.share(search_part, self.chunks)
        return self.labels[: len(self.vectors)].copy()

    def _prepare(self, codebook: Array) -> None:
        (count, dimension), size = self.vectors.shape, len(codebook)
        blocks = -(-size // LANES)
        most_groups = min(8 if self.once else MAX_GROUPS, max(MAX_BOUNDS // count, 1))
        # In few dimensions a block of 16 codewords is too cheap to deserve a bound of its own.
        group_blocks = min(max(-(-blocks // most_groups), 8 // dimension), blocks)
        width = group_blocks * LANES
        order = np.arange(size) if self.once else _neighbourly(codebook, np.arange(size), width)
        groups = -(-size // width)
        self.members = np.zeros((groups, width), np.int32)
        self.members.flat[:size] = order
        self.slots = np.argsort(order).astype(np.int32)
        shape = (groups, group_blocks, dimension, LANES)
        self.packed: tuple[Array, Array, Array, Array] = (
            _aligned(shape, np.float64, np.inf),  # blocks of 16 codewords, a component to a row
            _aligned(shape, np.float32, EMPTY),  # their coarse copies
            np.zeros(codebook.size + LANES, np.float32),  # the coarse codewords, end to end
            np.zeros(size + groups, np.float32),  # how far each codeword, then each group, moved
        )

        self.centre = codebook.mean(axis=0)
        extent = max(self.vectors.max(), -self.vectors.min(), np.abs(codebook).max()) or 1.0
        self.scale = COARSE_RANGE / float(extent)
        self.labels = np.zeros(self.chunks * CHUNK, np.int16)
        self.coarse = np.empty(self.vectors.size + LANES, np.float32)
        self.bounds = _aligned((self.chunks, groups + 2, STRIDE), np.float32)
        copy = partial(coarsen, self.vectors, self.centre, self.scale, self.coarse, self.bounds)
        SharedLoop(2 * self.vectors.size).share(copy, self.chunks)
        self.loop = SharedLoop(self.vectors.size * blocks)


def nearest(vectors: Array, codebook: Array) -> Array:
    """The index of each vector's nearest codeword. In batches, to hold little memory."""
    batch = max(2**14, 64 * len(codebook))
    parts = (vectors[first : first + batch] for first in range(0, len(vectors), batch))
    return frozen(np.concatenate([FastSearch(part, once=True).run(codebook) for part in parts]))


def _full_search(vectors: Array, codebook: Array) -> Array:
    parts = np.array_split(vectors, -(-len(vectors) * codebook.size // 2**20))
    return np.concatenate(
        [all_distances(x, codebook).argmin(axis=1) for x in parts], dtype=np.int16
    )


def _neighbourly(codebook: Array, indices: Array, width: int) -> Array:
    """The codewords in an order where each run of `width` lies close together, ascending within."""
    if len(indices) <= width:
        return np.sort(indices)
    points = codebook[indices]
    points -= points.mean(axis=0)
    points /= np.abs(points).max() or 1.0
    along = points @ points[np.einsum("ij,ij->i", points, points).argmax()]
    along = points @ (along @ points)  # one step of the power method, towards the principal axis
    ordered = indices[np.argsort(along)]
    half = -(-len(indices) // width) // 2 * width
    return np.concatenate(
        [_neighbourly(codebook, part, width) for part in np.split(ordered, [half])]
    )


def _aligned(shape: tuple[int, ...], dtype: type, fill: float | None = None) -> Array:
    """An array that starts on a cache line, so that no load of 16 lanes straddles two."""
    count = int(np.prod(shape))
    spare: Array = np.empty(count + LANES, dtype)
    skip = -spare.ctypes.data % 64 // spare.itemsize
    array = spare[skip : skip + count].reshape(shape)
    if fill is not None:
        array.fill(fill)
    return array
