"""TIE applied more than once, as Chen & Hsieh tried for their Tables 2 and 3 and then dropped.

Each repeat takes the next survivor in the sorted row, computes its whole distance D′, and drops
the survivors that lie over 4·D′ from it. This only counts: the labels are those of the run.
"""

from dataclasses import dataclass

import numpy as np

from vqviz.lbg.distance import Array, distance
from vqviz.lbg.kernels.compiler import kernel
from vqviz.lbg.kernels.sorting import whole_rows
from vqviz.lbg.kernels.threads import SharedLoop
from vqviz.lbg.record.counting import Ops, distances
from vqviz.lbg.record.run import Run
from vqviz.lbg.search import beyond, loses

WHOLE, COMPARISONS, SURVIVORS, COMPONENTS = range(4)


@dataclass(frozen=True)
class Repeats:
    """One pass with TIE applied some number of times, counted as the paper counts."""

    cut_by_last: int
    without_pde: Ops
    with_pde: Ops


def repeat_tie(run: Run, pass_index: int, most: int) -> list[Repeats]:
    """An LBG pass again, with TIE applied once, twice, and so on up to `most` times."""
    this = run.passes[pass_index]
    starts = this.before().labels
    size, dimension = this.codebook.shape
    order, spacings = whole_rows(this.codebook, np.arange(size))
    table = np.empty((size, size))
    np.put_along_axis(table, order, spacings, axis=1)

    def count(first: int, last: int) -> Array:
        totals = np.zeros((most, 5), np.int64)
        for row, repeats in zip(totals, range(1, most + 1), strict=True):
            part = run.vectors[first:last], starts[first:last]
            _search(*part, this.codebook, order, table, repeats, np.empty(size, np.uint16), row)
        return totals

    totals = np.sum(SharedLoop(run.vectors.size * size).share(count, len(starts)), axis=0)
    results = []
    for whole, comparisons, survivors, components, cut in totals.tolist():
        shared = this.table_ops("paper") + distances(whole, dimension, comparisons)
        with_pde = Ops(components, components - survivors, components)
        results.append(
            Repeats(cut, shared + distances(survivors, dimension, survivors), shared + with_pde)
        )
    return results


@kernel
def _search(
    vectors: Array,
    starts: Array,
    codebook: Array,
    order: Array,
    table: Array,
    repeats: int,
    alive: Array,
    totals: Array,
) -> None:
    for i in range(len(vectors)):
        vector, nearest = vectors[i], starts[i]
        best, count = distance(vector, codebook[nearest]), 0
        for rival in order[nearest]:
            if beyond(table[nearest, rival], 4 * best):
                break
            alive[count] = rival
            count += rival != nearest
        totals[WHOLE] += 1
        totals[COMPARISONS] += min(count + 1, len(codebook) - 1)
        cut, done = len(codebook) - 1 - count, 0

        for _ in range(repeats - 1):
            cut = 0
            if done == count:
                break
            pivot = alive[done]
            error, done = distance(vector, codebook[pivot]), done + 1
            if (error, pivot) < (best, nearest):
                best, nearest = error, pivot
            totals[WHOLE] += 1
            totals[COMPARISONS] += 1 + count - done
            for rank in range(done, count):
                alive[rank - cut] = rival = alive[rank]
                cut += beyond(table[pivot, rival], 4 * error)
            count -= cut

        totals[-1] += cut
        totals[SURVIVORS] += count - done
        for rival in alive[done:count]:
            total = 0.0
            for component in range(len(vector)):
                total += (vector[component] - codebook[rival, component]) ** 2
                totals[COMPONENTS] += 1
                if loses(total, best, rival, nearest):
                    break
            else:
                best, nearest = total, rival
