"""LBG at its plainest, sharing no code with the package."""

from fractions import Fraction

import numpy as np


def distances(vectors, codebook):
    """Summed in component order, as the rules require."""
    total = np.zeros((len(vectors), len(codebook)))
    for m in range(vectors.shape[1]):
        total += (vectors[:, m, None] - codebook[None, :, m]) ** 2
    return total


def labels(vectors, codebook):
    return distances(vectors, codebook).argmin(axis=1)  # the first of equals


def centroid(members):
    return [float(sum(map(Fraction, column)) / len(column)) for column in members.T.tolist()]


def search_by_hand(vector, start, codebook):
    """TIE then PDE in fractions: the winner, each survivor's last sum, and the three counts."""

    def terms(a, b):
        return [(Fraction(p) - Fraction(q)) ** 2 for p, q in zip(a, b, strict=True)]

    dimension = len(vector)
    own = sum(terms(vector, codebook[start]))
    best, sums, ops = (own, start), {}, [dimension, 2 * dimension - 1, 0]
    row = sorted((sum(terms(codebook[start], c)), k) for k, c in enumerate(codebook) if k != start)
    for spacing, k in row:
        ops[2] += 1
        if spacing > 4 * own:
            break
        total = 0
        for count, term in enumerate(terms(vector, codebook[k]), 1):  # noqa: B007
            total += term
            if (total, k) > best:
                break
        best, sums[k] = min(best, (total, k)), total
        ops = [ops[0] + count, ops[1] + 2 * count - 1, ops[2] + count]
    return best[1], sums, ops


def update(vectors, codebook, cells):
    """Centroids. Each empty cell's codeword goes to the farthest vector of the worst cell."""
    size, new = len(codebook), codebook.copy()
    for k in set(cells):
        new[k] = centroid(vectors[cells == k])
    empty, cells = [k for k in range(size) if k not in cells], cells.copy()
    for k in empty:
        errors = distances(vectors, new)[np.arange(len(vectors)), cells]
        worst = cells == np.argmax([errors[cells == j].sum() for j in range(size)])
        new[k] = vectors[np.where(worst, errors, -1).argmax()]
        cells[worst & (distances(vectors, new[[k]])[:, 0] < errors)] = k
    return new, bool(empty)


def train(vectors, size, start=None, delta=1.0, most=200, tolerance=0.0, **how):
    """A whole run. Returns (phase, codebook, labels) for each pass, and why it stopped."""
    passes = []

    def partition(phase, codebook):
        table = distances(vectors, codebook)
        passes.append((phase, codebook, table.argmin(axis=1)))
        return passes[-1][2], table.min(axis=1).mean()

    def iterate(codebook):
        before = None
        for _ in range(most):
            cells, distortion = partition("lbg", codebook)
            new, reseeded = update(vectors, codebook, cells)
            if not reseeded and (new == codebook).all():
                return new, "converged"
            codebook = new
            if tolerance and before and not reseeded:
                drop = before - distortion
                small = drop < tolerance * (1 if how.get("stop") == "absolute" else before)
                none_empty = len(set(labels(vectors, new))) == len(new)
                if small and (none_empty or len(new) < size):
                    return new, "tolerance"
            before = distortion
        return codebook, "max_iterations"

    codebook = np.array([centroid(vectors)] if start is None else start, float)
    cells = np.zeros(len(vectors), int)
    while len(codebook) < size:
        errors = distances(vectors, codebook)[np.arange(len(vectors)), cells]
        worst_first = sorted(range(len(codebook)), key=lambda k: -errors[cells == k].sum())
        chosen = worst_first[: size - len(codebook)]
        halves = [[c + delta, c - delta] if k in chosen else [c] for k, c in enumerate(codebook)]
        codebook = np.concatenate(halves)
        codebook, _ = update(vectors, codebook, partition("split", codebook)[0])
        if how.get("refine") and len(codebook) < size:
            codebook, _ = iterate(codebook)
        cells = passes[-1][2]
    codebook, reason = iterate(codebook)
    if reason != "converged":
        partition("encode", codebook)
    return passes, reason


def fixed_rule_distances(vectors, old, cells, new):
    """How many distances the exact fixed-codeword rule needs, once `old` has become `new`."""
    moved, total = (old != new).any(axis=1), 0
    for k, before, now in zip(cells, distances(vectors, old), distances(vectors, new), strict=True):
        rivals = moved if now[k] <= before[k] else np.ones(len(new), bool)
        total += 1 + sum(rivals[j] for j in range(len(new)) if j != k)
    return total
