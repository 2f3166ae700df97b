"""Step 10: whether to go round again. Its answer is recorded, for views to put into words."""

from typing import NamedTuple

from vqviz.lbg.options import Options
from vqviz.lbg.partition import Partition


class Stop(NamedTuple):
    """What Step 10 compared, and what it decided."""

    reason: str  # to stop: "converged", "tolerance", "max_iterations"; or "reseeded", "moving"
    drop: float | None  # in distortion, relative or absolute; None if nothing was compared
    tolerance: float
    before: float | None  # the last iteration's distortion

    @property
    def settled(self) -> bool:
        return self.reason in ("converged", "tolerance")


def stopping_rule(
    options: Options,
    before: float | None,
    partition: Partition,
    moved: bool,
    reseeded: bool,
    at_limit: bool,
) -> Stop:
    """`before` is the last iteration's distortion, if there was one and a tolerance is set."""
    tolerance, drop = options.tolerance, None
    if not moved:
        return Stop("converged", None, tolerance, None)
    if before and not reseeded:
        scale = before if options.stop == "relative" else 1.0
        drop = (before - partition.distortion) / scale
        if drop < tolerance:
            return Stop("tolerance", drop, tolerance, before)
    reason = "max_iterations" if at_limit else "reseeded" if reseeded else "moving"
    return Stop(reason, drop, tolerance, None if drop is None else before)
