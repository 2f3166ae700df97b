"""A scene as all that the player needs in order to step through it without Python."""

import hashlib
from dataclasses import dataclass

import numpy as np

from vqviz.lbg.ledger import FATE_OF_EVENT
from vqviz.lbg.run import Run
from vqviz.views import sentences, words
from vqviz.views.lockstep import lockstep
from vqviz.views.palette import FATES
from vqviz.views.reel import Reel
from vqviz.views.scene import Scene
from vqviz.views.surfaces import Tree, surface_of, view
from vqviz.views.wire import pack


@dataclass(frozen=True, eq=False)
class Film:
    scene: Scene
    content: bytes
    key: str
    stride: int  # the player's vector i is the run's vector i·stride
    passes: list[list[int]]  # those on show, for each run
    last_pass: int


def make_film(scene: Scene) -> Film:
    run = scene.run
    surface = surface_of(scene.dataset, run.start)
    reels = [Reel(each, surface) for each in scene.runs]
    steps = lockstep(*reels) if len(reels) > 1 else reels[0].steps()
    tree: Tree = surface.describe() | {
        "name": scene.dataset.name,
        "dimension": run.vectors.shape[1],
        "steps": steps,
        "reels": [reel.tree() for reel in reels],
        "listing": sentences.listing(run),
        "fates": {fate: mark._asdict() for fate, mark in FATES.items()},
        "fateOfEvent": FATE_OF_EVENT,
        "states": list(sentences.CODEWORD_STATES.values()),
        "opening": _opening(run, surface.stride, is_picture=bool(scene.dataset.tiling)),
    }
    if len(reels) > 1:
        tree["views"] = [view("pair", "Lockstep", "plane", "twin")]
        for each, reel in zip(scene.runs, tree["reels"], strict=True):
            reel["label"] += f", {words.START_LABELS[words.start_of(each)].lower()}"
        parting = next((step for step in steps if step.get("parting")), steps[-1])
        tree["opening"]["pass"] = parting["pass"]
    tree["remarks"] = [words.run_label(run)] * (not run.exact and len(reels) == 1)
    if len(reels[0].kept) < len(run.passes):
        tree["remarks"].append(f"{len(reels[0].kept)} of {len(run.passes)} passes are shown")
    content = pack(tree)
    key = hashlib.sha1(content, usedforsecurity=False).hexdigest()
    return Film(
        scene, content, key, surface.stride, [reel.kept for reel in reels], steps[-1]["pass"]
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
