"""From a tally of decisions to multiplications, additions and comparisons.

"paper" counts as the two papers do. "exact" adds what they leave out (PDE's subtractions, the
detection of fixed codewords) and sorts the table by merging instead of bubbling.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.rules import EVENTS, FATES, RIVALS, RULES, Rules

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


@lru_cache(256)
def prices(rules: Rules, dimension: int, counting: str) -> Array:
    """prices[event, components] is what one such decision costs, in the order of OPERATIONS."""
    price = np.zeros((len(EVENTS), dimension + 1, len(OPERATIONS)), np.int64)
    multiplications, additions, comparisons = price.transpose(2, 0, 1)
    c = np.arange(1, dimension + 1)
    multiplications[:, 1:], additions[:, 1:] = c, 2 * c - 1
    comparisons += [[event.comparisons] for event in EVENTS]
    for rule in rules.rows:
        comparisons[list(rule.tests)] += 1
        comparisons[list(rule.tests_components), 1:] += c - 1
    if is_paper(counting) and rules.pde:  # Chen & Hsieh leave out PDE's subtractions
        additions[list(RIVALS), 1:] = c - 1
    return frozen(price)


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


def fates(tally: Array) -> dict[str, int]:
    totals = dict.fromkeys(FATES, 0)
    for event, total in zip(EVENTS, tally.sum(axis=1).tolist(), strict=True):
        totals[event.fate] += total
    return totals


def stops(tally: Array) -> Array:
    return tally[list(RIVALS)].sum(axis=0)


def spared(tally: Array) -> dict[str, int]:
    """Each component that was not reached goes to the credit of the rule whose event it was."""
    not_reached = tally @ np.arange(tally.shape[1])[::-1]
    totals = {rule.fate.name: 0 for rule in RULES.values()}
    for rule in RULES.values():
        totals[rule.fate.name] += int(not_reached[list(rule.events)].sum())
    return totals
