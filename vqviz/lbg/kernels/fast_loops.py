"""The inner loops of method="fast". See fast.py for the idea.

Invariants, in scaled and not squared distances:
- bounds[chunk, UPPER, i] is at least the distance from vector i to its own codeword;
- bounds[chunk, g, i] is at most its distance to any other codeword of group g.
Coarse (float32) distances are widened by their worst rounding and only ever rule codewords out.
Every change of cell is decided in float64, in component order, with the lowest index winning.

Work goes a chunk of vectors at a time and stage by stage, through lists built without branches.
"""

from typing import Any

import numpy as np

from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels import lanes
from vqviz.lbg.kernels.compiler import inlined, kernel, unsigned
from vqviz.lbg.kernels.lanes import LANES, least, lesser, load, plus_square, spread, store, without

CHUNK = 512
STRIDE = CHUNK + LANES  # rows a power of two apart would evict each other from the cache
UPPER, SLACK = -1, -2  # SLACK: how far rounding to float32 can have moved a vector and a codeword
EMPTY = 2.0**55  # the coarse stand-in for a missing codeword
ULP = 2.0**-24
f32: Any = np.float32


@kernel
def coarsen(
    vectors: Array, centre: Array, scale: float, coarse: Array, bounds: Array, first: int, last: int
) -> None:
    """Make the float32 copy of some chunks, with bounds that know nothing yet."""
    count, dimension = vectors.shape
    for chunk in range(first, last):
        rows = bounds[chunk]
        for group in range(len(rows) - 2):
            for i in range(CHUNK):
                rows[group, i] = 0
        for i in range(CHUNK):
            index, norm = chunk * CHUNK + i, 0.0
            rows[UPPER, i] = np.inf if index < count else -np.inf
            if index < count:
                vector, copy = vectors[index], coarse[index * dimension :]
                for m in range(dimension):
                    copy[m] = value = (vector[m] - centre[m]) * scale
                    norm += value * value
                rows[SLACK, i] = 4 * ULP * np.sqrt(norm) + 1e-15 + 1e-150 * scale


@kernel
def pack(
    codebook: Array,
    last: Array,
    first_time: bool,
    centre: Array,
    scale: float,
    slots: Array,
    fine_blocks: Array,
    coarse_blocks: Array,
    coarse_book: Array,
    drifts: Array,
) -> None:
    """Lay the codebook out for the search, and measure how far it has moved since the last."""
    size, dimension = codebook.shape
    width = fine_blocks.shape[1] * LANES
    for group in range(len(fine_blocks)):
        drifts[size + group] = 0
    for k in range(size):
        drifts[k], changed = 0, first_time
        for m in range(dimension):
            changed |= codebook[k, m] != last[k, m]
        if not changed:
            continue
        group, place = divmod(slots[k], width)
        block, lane, moved = unsigned(place // LANES), unsigned(place % LANES), 0.0
        for m in range(dimension):
            fine_blocks[group, block, m, lane] = codebook[k, m]
            value = (codebook[k, m] - centre[m]) * scale
            coarse_blocks[group, block, m, lane] = coarse_book[k * dimension + m] = value
            moved += ((codebook[k, m] - last[k, m]) * scale) ** 2
        drifts[k] = np.sqrt(moved) * (1 + 4 * ULP)
        drifts[size + group] = max(drifts[size + group], drifts[k])


@kernel
def search_chunks(
    vectors: Array,
    coarse: Array,
    labels: Array,
    bounds: Array,
    codebook: Array,
    slots: Array,
    members: Array,
    fine_blocks: Array,
    coarse_blocks: Array,
    coarse_book: Array,
    drifts: Array,
    scale: float,
    lists: Array,
    found: Array,
    floats: Array,
    first: int,
    last: int,
) -> None:
    """Bring some chunks' labels and bounds up to date."""
    dimension = vectors.shape[1]
    listed, winners, pairs = lists[:STRIDE], lists[STRIDE : 2 * STRIDE], lists[2 * STRIDE :]
    best, exact = floats[:3], floats[3]
    for i in range(CHUNK):
        winners[i] = -1
    for chunk in range(first, last):
        base = chunk * CHUNK
        rows, own, points = bounds[chunk], labels[base:], coarse[base * dimension :]
        doubtful = _loosen(rows, own, drifts, listed)
        _tighten(rows, own, points, coarse_book, dimension, listed[:doubtful])
        contests = _look(rows, own, points, slots, coarse_blocks, listed, found, pairs)
        book = (codebook, slots, members, fine_blocks)
        _decide(rows, own, vectors[base:], book, scale, pairs[:contests], winners, best, exact)


@inlined
def _loosen(rows: Array, own: Array, drifts: Array, listed: Array) -> int:
    """Widen every bound by the codewords' drift, and list the vectors whose bounds now cross."""
    groups, upper = len(rows) - 2, rows[UPPER]
    group_drifts = drifts[len(drifts) - groups :]
    for i in range(CHUNK):
        upper[i] = (upper[i] + drifts[unsigned(own[i])]) * f32(1 + 4 * ULP)
    count = 0
    for tile in range(0, CHUNK, LANES):
        lowest = spread(f32(np.inf))
        for group in range(groups):
            lower = load(rows, group * STRIDE + tile)
            if group_drifts[group] > 0:
                lower = lower * spread(f32(1 - 4 * ULP)) - spread(group_drifts[group])
                store(rows, group * STRIDE + tile, lower)
            lowest = lesser(lowest, lower)
        count = lanes.list_at_most(listed, count, tile, lowest, load(upper, tile))
    return count


@inlined
def _tighten(
    rows: Array, own: Array, points: Array, coarse_book: Array, dimension: int, doubtful: Array
) -> None:
    """Measure these vectors' own distances afresh."""
    upper, slack, widen = rows[UPPER], rows[SLACK], f32(1 + (dimension + 16) * ULP)
    for entry in doubtful:
        i, squares = unsigned(entry), spread(f32(0))
        for m in range(0, dimension, LANES):
            gap = load(points, entry * dimension + m) - load(coarse_book, own[i] * dimension + m)
            squares = plus_square(squares, lanes.first(gap, dimension - m))
        upper[i] = np.sqrt(lanes.total(squares)) * widen + slack[i]


@inlined
def _look(
    rows: Array,
    own: Array,
    points: Array,
    slots: Array,
    coarse_blocks: Array,
    listed: Array,
    found: Array,
    pairs: Array,
) -> int:
    """Renew each lower bound that has crossed. List the (group, vector) pairs still in doubt."""
    groups, _, dimension, _ = coarse_blocks.shape
    upper, slack, error = rows[UPPER], rows[SLACK], f32((dimension + 16) * ULP)
    contests = 0
    for group in range(groups):
        lower, count = rows[group], 0
        for tile in range(0, CHUNK, LANES):
            count = lanes.list_at_most(listed, count, tile, load(lower, tile), load(upper, tile))
        if not count:
            continue
        for spare in range(count, count + 3):
            listed[spare] = listed[0]
        _nearest_rivals(points, own, slots, coarse_blocks, group, listed[:count], found)
        for k in range(count):
            i, rival = unsigned(listed[k]), np.sqrt(found[k])
            doubt = rival * error + slack[i]
            lower[i], upper[i] = rival - doubt, min(upper[i], rival + doubt)
            pairs[unsigned(contests)] = group * CHUNK + listed[k]
            contests += lower[i] <= upper[i]
    return contests


@inlined
def _nearest_rivals(
    points: Array,
    own: Array,
    slots: Array,
    coarse_blocks: Array,
    group: int,
    listed: Array,
    found: Array,
) -> None:
    """Each listed vector's coarse squared distance to the group's nearest codeword but its own.

    Four vectors go at once, to keep the multipliers busy; the list has spare entries for that.
    """
    _, blocks, dimension, _ = coarse_blocks.shape
    for k in range(0, len(listed), 4):
        a, b, c, d = listed[k], listed[k + 1], listed[k + 2], listed[k + 3]
        xa, xb = points[unsigned(a * dimension) :], points[unsigned(b * dimension) :]
        xc, xd = points[unsigned(c * dimension) :], points[unsigned(d * dimension) :]
        best_a = best_b = best_c = best_d = spread(f32(np.inf))
        for block in range(group * blocks, (group + 1) * blocks):
            sum_a = sum_b = sum_c = sum_d = spread(f32(0))
            for m in range(dimension):
                components = load(coarse_blocks, (block * dimension + m) * LANES)
                sum_a = plus_square(sum_a, components - spread(xa[m]))
                sum_b = plus_square(sum_b, components - spread(xb[m]))
                sum_c = plus_square(sum_c, components - spread(xc[m]))
                sum_d = plus_square(sum_d, components - spread(xd[m]))
            best_a = lesser(best_a, without(sum_a, _slot(slots, own, a) - block * LANES))
            best_b = lesser(best_b, without(sum_b, _slot(slots, own, b) - block * LANES))
            best_c = lesser(best_c, without(sum_c, _slot(slots, own, c) - block * LANES))
            best_d = lesser(best_d, without(sum_d, _slot(slots, own, d) - block * LANES))
        found[k], found[k + 1] = least(best_a), least(best_b)
        found[k + 2], found[k + 3] = least(best_c), least(best_d)


@inlined
def _slot(slots: Array, own: Array, i: int) -> int:
    return slots[unsigned(own[unsigned(i)])]


@inlined
def _decide(
    rows: Array,
    own: Array,
    vectors: Array,
    book: tuple[Array, Array, Array, Array],
    scale: float,
    pairs: Array,
    winners: Array,
    best: Array,
    exact: Array,
) -> None:
    """Settle the doubtful pairs in float64. `winners` is all −1 before and after."""
    codebook, slots, members, fine_blocks = book
    width, upper, slack = members.shape[1], rows[UPPER], rows[SLACK]
    own_error, least_error, runner_up = best[0], best[1], best[2]
    dimension = vectors.shape[1]
    for pair in pairs:  # these vectors have not been near the cache since their last contest
        for m in range(0, dimension, 8):
            lanes.prefetch(vectors, pair % CHUNK * dimension + m)
    for pair in pairs:
        group, i = unsigned(pair) // unsigned(CHUNK), unsigned(pair) % unsigned(CHUNK)
        if rows[group, i] > upper[i]:
            continue
        if winners[i] < 0:
            winners[i] = own[i]
            own_error[i] = least_error[i] = distance(vectors[i], codebook[own[i]])
        place, error, second = _two_nearest(vectors[i], fine_blocks[group], exact)
        rival = members[group, place]
        if error < least_error[i] or (error == least_error[i] and rival < winners[i]):
            winners[i], least_error[i], runner_up[i] = rival, error, second

    above, below = scale * (1 + 4 * ULP), scale * (1 - 4 * ULP)
    for pair in pairs:
        i = unsigned(pair) % unsigned(CHUNK)
        if winners[i] < 0:
            continue
        upper[i] = np.sqrt(least_error[i]) * above + slack[i]
        if winners[i] != own[i]:
            left = unsigned(slots[own[i]]) // unsigned(width)
            joined = unsigned(slots[winners[i]]) // unsigned(width)
            rows[joined, i] = np.sqrt(runner_up[i]) * below - slack[i]
            rows[left, i] = min(rows[left, i], np.sqrt(own_error[i]) * below - slack[i])
        own[i], winners[i] = winners[i], -1


@inlined
def _two_nearest(vector: Array, blocks: Array, exact: Array) -> tuple[int, float, float]:
    """In one group: the place of the first nearest codeword, its distance, and the next least."""
    lowest = second = spread(np.inf)
    for block in range(len(blocks)):
        total = spread(0.0)
        for m in range(len(vector)):
            difference = spread(vector[m]) - load(blocks, (block * len(vector) + m) * LANES)
            total = total + difference * difference
        store(exact, block * LANES, total)
        lowest = lesser(lowest, total)
    error, place = least(lowest), -1
    for block in range(len(blocks)):
        total = load(exact, block * LANES)
        lane = lanes.first_at_most(total, spread(error)) if place < 0 else LANES
        place = block * LANES + lane if lane < LANES else place
        second = lesser(second, without(total, lane))
    return place, error, least(second)
