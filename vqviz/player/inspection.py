"""Recorded searches, as the inspector shows them."""

from dataclasses import astuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.counting import full_search
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.replay import Searches
from vqviz.lbg.record.run import Run
from vqviz.player.film import Film
from vqviz.player.surfaces import Tree
from vqviz.signals.lpc import envelopes
from vqviz.wording import narration


def inspect(film: Film, reel: int, index: int, first: int, count: int = 1) -> Tree:
    """The searches of the player's vectors first, first + 1, … in one pass."""
    run = film.experiment.runs[reel]
    indices = np.arange(first, first + count) * film.stride
    tree = _tree(run, index, run.searches(index, indices), run.vectors[indices])
    if film.experiment.dataset.sound:
        tree["envelopes"] = envelopes(run.vectors[indices]).astype(np.float32)
    return tree | {"reel": reel, "first": first}


def probe(film: Film, reel: int, index: int, point: list[float]) -> Tree:
    run = film.experiment.runs[reel]
    tree = _tree(run, index, run.probe(index, point), np.array([point], float))
    return tree | {"reel": reel, "probe": point}


def _tree(run: Run, index: int, searches: Searches, vectors: Array) -> Tree:
    this, dimension = run.passes[index], vectors.shape[1]
    return {
        "frame": index,
        "vectors": vectors,
        "codebook": this.codebook,
        "log": {field: searches.log[field] for field in searches.log.dtype.names or ()},
        "offsets": searches.offsets,
        "rows": {str(start): row._asdict() for start, row in searches.rows.items()},
        "fixed": searches.fixed,
        "rules": searches.rules._asdict(),
        "phrases": _phrases(this, index),
        "ops": searches.ops(dimension),
        "fullOps": astuple(full_search(1, this.size, dimension)),
    }


def _phrases(this: Pass, index: int) -> list[dict[str, str]]:
    phrases = dict(narration.DECISIONS)
    phrases |= (
        narration.SPLIT_PASS if this.phase == "split" else {} if index else narration.FIRST_PASS
    )
    phrases |= narration.KIM_KANG_PASS if this.rules.kim_kang else {}
    return [phrases[event] for event in range(len(phrases))]
