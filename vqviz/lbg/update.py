"""What the record keeps of Steps 9 and 10."""

from typing import NamedTuple

from vqviz.lbg.centroids import Reseed
from vqviz.lbg.distance import Array
from vqviz.lbg.guard import GuardCheck


class Stop(NamedTuple):
    """What Step 10 compared, and what it decided."""

    reason: str  # to stop: "converged", "tolerance", "max_iterations"; or "reseeded", "moving"
    drop: float | None  # in distortion, relative or absolute; None if nothing was compared
    tolerance: float
    before: float | None  # the last iteration's distortion, if it was compared

    @property
    def settled(self) -> bool:
        return self.reason in ("converged", "tolerance")


class Update(NamedTuple):
    """The centroid step that follows a partition."""

    codebook: Array
    unchanged: Array
    fixed: Array  # the unchanged codewords, less those that kim-kang's guard holds back
    reseeds: tuple[Reseed, ...]
    guard: GuardCheck | None
    stop: Stop | None = None  # Step 10, which does not follow a split
