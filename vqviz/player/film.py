"""A experiment as all that the player needs in order to step through it without Python."""

import hashlib
from dataclasses import dataclass

import numpy as np

from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.ledger import FATE_OF_EVENT
from vqviz.lbg.record.run import Run
from vqviz.player.lockstep import lockstep
from vqviz.player.reel import Reel
from vqviz.player.surfaces import Tree, surface_of, view
from vqviz.wording import narration, words
from vqviz.wording.colours import FATES


@dataclass(frozen=True, eq=False)
class Film:
    experiment: Experiment
    content: bytes
    key: str
    stride: int  # the player's vector i is the run's vector i·stride
    passes: list[list[int]]  # those on show, for each run
    last_pass: int


def make_film(experiment: Experiment) -> Film:
    run = experiment.run
    surface = surface_of(experiment.dataset, run.start)
    reels = [Reel(each, surface) for each in experiment.runs]
    steps = lockstep(*reels) if len(reels) > 1 else reels[0].steps()
    tree: Tree = surface.describe() | {
        "name": experiment.dataset.name,
        "dimension": run.vectors.shape[1],
        "steps": steps,
        "reels": [reel.tree() for reel in reels],
        "listing": narration.listing(run),
        "fates": {fate: mark._asdict() for fate, mark in FATES.items()},
        "fateOfEvent": FATE_OF_EVENT,
        "states": list(narration.CODEWORD_STATES.values()),
        "opening": _opening(run, surface.stride, is_picture=bool(experiment.dataset.tiling)),
    }
    if len(reels) > 1:
        tree["views"] = [view("pair", "Lockstep", "plane", "twin")]
        for each, reel in zip(experiment.runs, tree["reels"], strict=True):
            reel["label"] += f", {words.START_LABELS[words.start_of(each)].lower()}"
        parting = next((step for step in steps if step.get("parting")), steps[-1])
        tree["opening"]["pass"] = parting["pass"]
    tree["remarks"] = [words.run_label(run)] * (not run.exact and len(reels) == 1)
    if len(reels[0].kept) < len(run.passes):
        tree["remarks"].append(f"{len(reels[0].kept)} of {len(run.passes)} passes are shown")
    content = pack(tree)
    key = hashlib.sha1(content, usedforsecurity=False).hexdigest()
    return Film(
        experiment, content, key, surface.stride, [reel.kept for reel in reels], steps[-1]["pass"]
    )


def _opening(run: Run, stride: int, is_picture: bool) -> Tree:
    """A pass worth opening on, with fixed and changing codewords, and a vector worth clicking."""
    mixed = (i for i, p in enumerate(run.passes) if 0.3 <= p.fixed.mean() < 1)
    index = len(run.passes) - 1 if is_picture else next(mixed, len(run.passes) - 1)
    work = run.passes[index].work
    assert work is not None
    return {
        "pass": index,
        "suggested": int(np.argsort(work[::stride])[-1 - len(work[::stride]) // 50]),
    }
