"""Step 10: whether to go round again. Its answer is recorded, for views to put into words."""

import numpy as np

from vqviz.lbg.options import Options
from vqviz.lbg.partition import Partition
from vqviz.lbg.update import Stop, Update


def stopping_rule(
    options: Options, iteration: int, before: float | None, partition: Partition, update: Update
) -> Stop:
    """`before` is the last iteration's distortion, if there was one and a tolerance is set."""
    tolerance, drop = options.tolerance, None
    if np.count_nonzero(update.unchanged) == len(update.unchanged):
        return Stop("converged", None, tolerance, None)

    if before is not None and not update.reseeds:  # no run ends with an empty cell
        scale = before if options.stop == "relative" else 1.0
        drop = (before - partition.distortion) / (scale or 1.0)
        if before - partition.distortion < tolerance * scale:
            return Stop("tolerance", drop, tolerance, before)

    if iteration == options.max_iterations:
        reason = "max_iterations"
    else:
        reason = "reseeded" if update.reseeds else "moving"
    return Stop(reason, drop, tolerance, None if drop is None else before)
