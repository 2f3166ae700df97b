"""Recorded searches, as the inspector shows them."""

from dataclasses import astuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record import replay
from vqviz.lbg.record.counting import full_search
from vqviz.lbg.record.passes import Pass
from vqviz.player.contract import Searches
from vqviz.signals.lpc import envelopes
from vqviz.wording.words import digits_apart, rounded


def of_vectors(this: Pass, first: int, count: int, stride: int, sound: bool) -> Searches:
    """The searches of the drawn vectors first, first + 1, …."""
    indices = np.arange(first * stride, min((first + count) * stride, len(this.vectors)), stride)
    shown = _shown(this, this.searches(indices), this.vectors[indices], first)
    if sound:
        shown["envelopes"] = envelopes(this.vectors[indices]).astype(np.float32)
    return shown


def of_probe(this: Pass, point: list[float]) -> Searches:
    return _shown(this, this.probe(point), np.array([point], float), 0)


def _shown(this: Pass, searches: replay.Searches, vectors: Array, first: int) -> Searches:
    dimension, log, rules = vectors.shape[1], searches.log, searches.rules
    digits = digits_apart(log["value"], log["bound"])
    # Rounded as they will be printed, which makes a stored page much smaller.
    compared = {name: rounded(log[name], digits) for name in ("value", "bound")}
    return Searches(
        first=first,
        vectors=vectors,
        log={name: log[name] for name in ("event", "codeword", "components")}
        | compared
        | {"digits": digits},
        offsets=searches.offsets,
        fates=replay.fates_of(searches.events),
        thresholds=rules.tie_factor * log["value"][searches.offsets[:-1]],
        ops=searches.ops(dimension),
        envelopes=None,
        codebook=this.codebook,
        rows={str(start): row._asdict() for start, row in searches.rows.items()},
        fixed=searches.fixed,
        factor=rules.tie_factor if rules.needs_table else None,
        phrases=this.phrases(),
        fullOps=astuple(full_search(1, this.size, dimension)),
    )
