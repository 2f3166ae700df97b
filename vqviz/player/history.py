"""What one update did to each codeword, and why it is now fixed or changing."""

from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.guard import GuardCheck
from vqviz.lbg.record.run import Run
from vqviz.player.contract import History
from vqviz.wording.narration import CODEWORD_STATES
from vqviz.wording.words import apart

STATES = {name: code for code, name in enumerate(CODEWORD_STATES)}


def history(run: Run, index: int, switched: Array) -> History:
    this = run.passes[index]

    def tally(labels: Array) -> Array:
        return np.bincount(labels, minlength=this.size).astype(np.uint32)

    moves = np.flatnonzero(switched) if this.phase != "split" else np.zeros(0, np.intp)
    left = run.passes[index - 1].labels[moves] if len(moves) else moves
    facts = History(count=tally(this.labels), gained=tally(this.labels[moves]), lost=tally(left))
    if not (update := this.update):
        return facts

    changed = facts["gained"] + facts["lost"]
    state = np.where(changed, STATES["moved"], STATES["settling"]).astype(np.uint8)
    state[update.unchanged] = STATES["donor"]
    state[update.fixed] = STATES["fixed"]
    state[[reseed.codeword for reseed in update.reseeds]] = STATES["reseeded"]
    if guard := update.guard:
        state[guard.examined[update.fixed[guard.examined]]] = STATES["cleared"]
        state[guard.examined[guard.held]] = STATES["held"]
        facts["guard"] = {str(k): _compared(guard, place) for place, k in enumerate(guard.examined)}
    facts["state"], facts["moved"] = state, np.linalg.norm(update.codebook - this.codebook, axis=1)
    return facts


def _compared(guard: GuardCheck, place: int) -> dict[str, Any]:
    radius = float(guard.radii[place])
    value, bound = apart(float(guard.spacings[place]), guard.alpha * radius)
    numbers = {"neighbour": int(guard.neighbours[place]), "radius": radius, "alpha": guard.alpha}
    return numbers | {"value": value, "bound": bound, "reach": guard.alpha * radius}
