"""One counted pass: the table, then the readable search for every vector."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, cell_radii, distance
from vqviz.lbg.kernels.compiler import kernel, unsigned
from vqviz.lbg.kernels.threads import Crew
from vqviz.lbg.record.ledger import Ledger, new_ledger
from vqviz.lbg.rules import Rules
from vqviz.lbg.search import Book, search
from vqviz.lbg.table import Table, blank_table, sort_table, unsorted_table


class Before(NamedTuple):
    """Where the last pass left the vectors. Before the first, they are all in cell 0."""

    codebook: Array
    labels: Array
    errors: Array


class Partition(NamedTuple):
    labels: Array
    errors: Array
    work: Array  # squared differences computed, for each vector


def blank_partition(count: int) -> Partition:
    return Partition(np.empty(count, np.int16), np.empty(count), np.empty(count, np.uint32))


@kernel
def search_range(
    vectors: Array,
    before: Before,
    book: Book,
    table: Table,
    rules: Rules,
    ledger: Ledger,
    found: Partition,
    first: int,
    last: int,
) -> None:
    for i in range(unsigned(first), unsigned(last)):
        found.labels[i], found.errors[i], found.work[i] = search(
            vectors[i], unsigned(before.labels[i]), before.errors[i], book, table, rules, ledger
        )


class CountedSearch:
    """Partitions the vectors among codebooks of one size, reusing its memory."""

    def __init__(self, vectors: Array, size: int) -> None:
        self.vectors = vectors
        self.table = blank_table(size, rows=size)
        _, self.errors, self.wide_work = blank_partition(len(vectors))
        self.crew = Crew(vectors.size * size)

    def partition(self, before: Before, book: Book, rules: Rules) -> tuple[Partition, Array]:
        """The new partition, and the tally of its decisions. The next overwrites its errors."""
        count, dimension = self.vectors.shape
        table = self.table if rules.tie else unsorted_table(book.fixed)
        if rules.tie:
            sort_table(table, book.codewords, book.fixed, _reach(before, book, rules))
        found = Partition(np.empty(count, np.int16), self.errors, self.wide_work)
        work = np.empty(count, np.min_scalar_type(book.codewords.size))  # narrow: a pass keeps it

        def search_part(first: int, last: int) -> Array:
            ledger = new_ledger(dimension)
            search_range(self.vectors, before, book, table, rules, ledger, found, first, last)
            work[first:last] = self.wide_work[first:last]
            return ledger.tally

        return found._replace(work=work), reduce(np.add, self.crew.share(search_part, count))


def _reach(before: Before, book: Book, rules: Rules) -> Array:
    """For each codeword, a spacing beyond the TIE threshold of any vector that starts there."""
    reach = np.full(len(book.codewords), -1.0)
    radii = cell_radii(before.labels, before.errors, len(before.codebook))
    _extend(reach, radii, before.codebook, book.codewords, book.heirs, rules.tie_factor)
    return reach


@kernel
def _extend(
    reach: Array, radii: Array, old: Array, new: Array, heirs: Array, tie_factor: float
) -> None:
    for cell in range(len(old)):
        for heir in range(heirs[cell], heirs[cell + 1] if radii[cell] >= 0 else 0):
            farthest = np.sqrt(radii[cell]) + np.sqrt(distance(old[cell], new[heir]))
            reach[heir] = 1.001 * tie_factor * farthest * farthest + 1e-290
