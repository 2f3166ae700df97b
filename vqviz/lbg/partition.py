"""One counted pass: the table, then the readable search for every vector."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array, cell_radii
from vqviz.lbg.ledger import Ledger, new_ledger
from vqviz.lbg.machine import in_parts, kernel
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
    for i in range(first, last):
        found.labels[i], found.errors[i], found.work[i] = search(
            vectors[i], before.labels[i], before.errors[i], book, table, rules, ledger
        )


class CountedSearch:
    """Partitions the vectors among codebooks of one size, reusing the table's memory."""

    def __init__(self, vectors: Array, size: int) -> None:
        self.vectors = vectors
        self.table = blank_table(size, rows=size)
        self.last_cost = vectors.size * size

    def partition(self, before: Before, book: Book, rules: Rules) -> tuple[Partition, Array]:
        """The new partition, and the tally of all the decisions that made it."""
        count, dimension = self.vectors.shape
        table = self.table if rules.tie else unsorted_table(book.fixed)
        if rules.tie:
            sort_table(table, book.codewords, book.fixed, _reach(before, book, rules))
        found = blank_partition(count)

        def search_part(first: int, last: int) -> Array:
            ledger = new_ledger(dimension)
            search_range(self.vectors, before, book, table, rules, ledger, found, first, last)
            return ledger.tally

        tally = np.sum(in_parts(search_part, count, self.last_cost), axis=0)
        self.last_cost = 3 * int(tally.sum(axis=0) @ np.arange(dimension + 1)) + 10 * count
        return found, tally


def _reach(before: Before, book: Book, rules: Rules) -> Array:
    """For each codeword, a spacing beyond the TIE threshold of any vector that starts there."""
    parents = np.repeat(np.arange(len(before.codebook)), np.diff(book.heirs))
    radii = cell_radii(before.labels, before.errors, len(before.codebook))[parents]
    shifts = np.linalg.norm(book.codewords - before.codebook[parents], axis=1)
    farthest = (np.sqrt(np.abs(radii)) + shifts) ** 2
    return np.where(radii < 0, -1.0, 1.001 * rules.tie_factor * farthest + 1e-290)
