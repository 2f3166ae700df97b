"""From a tally of decisions to multiplications, additions and comparisons.

"paper" counts as the two papers do. "exact" adds what they leave out (PDE's subtractions, the
detection of fixed codewords) and sorts the table by merging instead of bubbling.
"""

from dataclasses import dataclass

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record import ledger as events
from vqviz.lbg.rules import Rules

COUNTINGS = ("exact", "paper")
OPERATIONS = ("multiplications", "additions", "comparisons")


@dataclass(frozen=True)
class Ops:
    multiplications: int = 0
    additions: int = 0
    comparisons: int = 0

    def __add__(self, other: "Ops") -> "Ops":
        return Ops(
            self.multiplications + other.multiplications,
            self.additions + other.additions,
            self.comparisons + other.comparisons,
        )


def is_paper(counting: str) -> bool:
    if counting not in COUNTINGS:
        raise ValueError(f"Unknown way of counting {counting!r}. Use 'exact' or 'paper'.")
    return counting == "paper"


def distances(count: int, dimension: int, comparisons: int = 0) -> Ops:
    """Whole distances: M subtractions, M squares and M − 1 additions each."""
    return Ops(count * dimension, count * (2 * dimension - 1), comparisons)


def full_search(count: int, size: int, dimension: int) -> Ops:
    return distances(count * size, dimension, count * (size - 1))


def prices(rules: Rules, dimension: int, counting: str) -> Array:
    """prices[event, components] is what one such decision costs, in the order of OPERATIONS."""
    price = np.zeros((len(events.FATE_OF_EVENT), dimension + 1, 3), np.int64)
    c = np.arange(1, dimension + 1)
    price[:, 1:, 0], price[:, 1:, 1] = c, 2 * c - 1
    searched = [events.CLOSER, events.FARTHER, events.CUT_PDE]
    if is_paper(counting) and rules.pde:
        price[searched, 1:, 1] = c - 1
    price[searched, 1:, 2] = (c if rules.pde else 1) + rules.tie  # TIE tested each survivor once
    price[[events.SIBLING, events.ENDS_WALK], :, 2] = 1
    price[events.START, :, 2] = rules.fixed  # "no farther than before?"
    return price


def search_ops(tally: Array, rules: Rules, counting: str) -> Ops:
    price = prices(rules, tally.shape[1] - 1, counting)
    return Ops(*(tally.ravel() @ price.reshape(-1, 3)).tolist())


def table_ops(size: int, dimension: int, counting: str) -> Ops:
    """Every pair of codewords once, then a sort of each row, at the sort's worst case."""
    entries = size - 1
    depth = max(entries - 1, 0).bit_length()
    merge_sort = entries * depth - 2**depth + 1
    bubble_sort = entries * (entries - 1) // 2
    sort = bubble_sort if is_paper(counting) else merge_sort
    return distances(size * entries // 2, dimension, size * sort)
