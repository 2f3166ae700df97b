"""Kim & Kang's second search (their Step 2): a newly fixed codeword with a moving neighbour
is treated as still changing."""

from dataclasses import dataclass

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.record.counting import Ops, distances


@dataclass(frozen=True)
class GuardCheck:
    """What the guard found after one update. The arrays follow `examined`."""

    alpha: float
    examined: Array  # the newly fixed codewords
    radii: Array  # R: the largest squared distance inside the cell
    neighbours: Array  # the nearest codeword that moved
    spacings: Array  # the squared distance to it
    ops: Ops

    @property
    def held(self) -> Array:
        return self.spacings < self.alpha * self.radii


class Guard:
    def __init__(self, alpha: float | None) -> None:
        self.chosen_alpha = alpha
        self.first_movement = 0.0  # in the update that first left a codeword where it was

    def check(
        self, old: Array, new: Array, newly_fixed: Array, radii: Array, counts: Array
    ) -> GuardCheck | None:
        moved = np.flatnonzero((old != new).any(axis=1))
        examined = np.flatnonzero(newly_fixed)
        if not len(moved) or not len(examined):
            return None
        movement = float(np.sqrt(((new - old) ** 2).sum(axis=1)).sum())
        self.first_movement = self.first_movement or movement or 1.0
        alpha = movement / self.first_movement if self.chosen_alpha is None else self.chosen_alpha
        spacings = np.array([((new[moved] - new[k]) ** 2).sum(axis=1) for k in examined])
        ops = (
            distances(spacings.size, new.shape[1], comparisons=spacings.size)
            + distances(len(moved), new.shape[1])  # for α
            + Ops(len(examined), len(moved), int(counts[examined].sum()))  # for α·R
        )
        nearest = moved[spacings.argmin(axis=1)]
        return GuardCheck(alpha, examined, radii[examined], nearest, spacings.min(axis=1), ops)


def guarded(unchanged: Array, check: GuardCheck | None, donors: list[int]) -> Array:
    """The fixed flags. A cell that gave up a seed must be searched, or the seed stays empty."""
    fixed = unchanged.copy()
    fixed[donors] = False
    if check:
        fixed[check.examined[check.held]] = False
    return frozen(fixed)
