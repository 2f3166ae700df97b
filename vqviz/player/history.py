"""What one update did to each codeword, and why it is now fixed or changing."""

from typing import Any

import numpy as np

from vqviz.lbg.record.run import Run
from vqviz.wording.narration import CODEWORD_STATES, switched

STATES = {name: code for code, name in enumerate(CODEWORD_STATES)}


def history(run: Run, index: int) -> dict[str, Any]:
    """Arrays with an element for each codeword of a pass."""
    this = run.passes[index]
    update, comparable = this.update, index > 0 and this.phase != "split"

    def tally(labels: Any) -> Any:
        return np.bincount(labels, minlength=this.size).astype(np.uint32)

    moves = np.flatnonzero(switched(run, index) & comparable)
    gained, lost = tally(this.labels[moves]), tally(run.passes[index - 1].labels[moves])
    facts = {"count": tally(this.labels), "gained": gained, "lost": lost}
    if not update:
        return facts

    state = np.where(gained + lost, STATES["moved"], STATES["settling"]).astype(np.uint8)
    state[update.unchanged] = STATES["donor"]
    state[update.fixed] = STATES["fixed"]
    state[[reseed.codeword for reseed in update.reseeds]] = STATES["reseeded"]
    if guard := update.guard:
        state[guard.examined[update.fixed[guard.examined]]] = STATES["cleared"]
        state[guard.examined[guard.held]] = STATES["held"]
        facts["guard"] = {
            str(k): {
                "neighbour": int(neighbour),
                "value": float(spacing),
                "radius": float(radius),
                "alpha": guard.alpha,
                "bound": guard.alpha * float(radius),
            }
            for k, neighbour, spacing, radius in zip(
                guard.examined, guard.neighbours, guard.spacings, guard.radii, strict=True
            )
        }
    return facts | {
        "state": state,
        "moved": np.linalg.norm(update.codebook - this.codebook, axis=1),
    }
