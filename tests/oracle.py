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
