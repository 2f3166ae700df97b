"""The numbers that a lesson may quote, all taken from the run on show."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import Any

import numpy as np

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import FATES, RULES
from vqviz.signals.codec import index_bits
from vqviz.signals.fidelity import mean_squared_error, psnr_of
from vqviz.signals.images import to_bytes
from vqviz.signals.lpc import spectral_distortion
from vqviz.studies import published
from vqviz.studies.compression import index_rate
from vqviz.studies.rivals import Rival, gain
from vqviz.wording import words
from vqviz.wording.narration import switched
from vqviz.wording.words import number

Facts = dict[str, str]
OPERATIONS = ("mult", "add", "comp")
MOST_LISTED = 8


def facts(
    experiment: Experiment, position: Mapping[str, Any], wanted: set[str] | None = None
) -> Facts:
    """All of them, or at least those wanted."""
    found: Facts = {}
    for group in _groups(experiment, position):
        found |= group
        if wanted is not None and wanted <= found.keys():
            break
    return found


def pass_index(run: Run, position: Mapping[str, Any]) -> int:
    return min(position.get("pass", len(run.passes)), len(run.passes) - 1)


def _groups(experiment: Experiment, position: Mapping[str, Any]) -> Iterator[Facts]:
    """The quickest first: counting a whole run takes longer than training it."""
    run, index = experiment.run, pass_index(experiment.run, position)
    yield _of_run(run) | _of_pass(run, index) | _published(run.passes[index].size)
    yield _of_signal(experiment.dataset, run.passes[index])
    for other in experiment.runs[1:]:
        yield _prefixed("other", _of_run(other))
    if experiment.rival:
        yield _of_rival(experiment.rival, run)
    counted = experiment.counted()
    if position.get("vector", len(run.vectors)) < len(run.vectors):
        yield _of_search(counted, index, position["vector"])
    yield _work_of_pass(counted.passes[index]) | _work_of_run(counted)
    if len(experiment.runs) > 1:
        yield _prefixed("other", _work_of_run(experiment.counted(1)))


def _prefixed(prefix: str, found: Facts) -> Facts:
    return {f"{prefix}_{name}": value for name, value in found.items()}


def _of_run(run: Run) -> Facts:
    count, dimension = run.vectors.shape
    listed = [words.point(codeword) for codeword in run.codebook[:MOST_LISTED]]
    if len(run.codebook) > MOST_LISTED:
        listed.append("…")
    return {
        "count": f"{count:,}",
        "dimension": str(dimension),
        "size": str(len(run.codebook)),
        "delta": number(run.delta or 0),
        "first_codeword": words.point(run.start[0]),
        "iterations": str(run.iterations),
        "distortion": number(run.distortion),
        "unescaped": number(run.escapes[0].before if run.escapes else run.distortion),
        "mse": number(run.distortion / dimension),
        "codebook": ", ".join(listed),
    }


def _of_pass(run: Run, index: int) -> Facts:
    this = run.passes[index]
    return {
        "pass_size": str(this.size),
        "pass_distortion": number(this.distortion),
        "iteration": str(this.iteration),
        "switched": f"{switched(run, index).sum():,}",
        "fixed": str(this.fixed.sum()),
        "bits": str(index_bits(this.size)),
        "all_distances": f"{len(run.vectors) * this.size:,}",
    }


def _published(size: int) -> Facts:
    table = zip(OPERATIONS, map(number, published.TABLE_4B.get(size, ())), strict=False)
    return _prefixed("published", dict(table, claim=f"{published.KIM_KANG_SAVING_PERCENT}%"))


def _of_signal(data: Dataset, this: Pass) -> Facts:
    if data.tiling:
        shown = data.tiling.join(to_bytes(this.codebook)[this.labels])
        return {
            "psnr": words.decibels(psnr_of(mean_squared_error(data.pixels, shown))),
            "rate": number(index_rate(data.tiling, this.size)),
        }
    if data.sound:
        gap = spectral_distortion(data.vectors, this.codebook[this.labels])
        return {"spectral_distortion": words.decibels(gap)}
    return {}


def _of_rival(rival: Rival, run: Run) -> Facts:
    return {
        "rival_distortion": number(rival.distortion),
        "gain": words.decibels(gain(run.distortion, rival.distortion)),
        "wasted": f"{len(rival.wasted):,}",
        "astray": f"{len(rival.astray):,}",
    }


def _of_search(run: Run, index: int, vector: int) -> Facts:
    decisions, label = run.decisions(index, vector), int(run.passes[index].labels[vector])
    start, fates = decisions[0], Counter(decision.fate for decision in decisions)
    return {
        "vector": str(vector),
        "start": str(start.codeword),
        "own_error": number(start.value),
        "own_distance": number(start.value**0.5),
        "radius": number((run.options.tie_factor * start.value) ** 0.5),
        "threshold": number(run.options.tie_factor * start.value),
        "winner": str(label),
        "index": format(label, f"0{index_bits(len(decisions))}b"),
        "survivors": str(sum(FATES[rival.fate].begun for rival in decisions[1:])),
        "work": f"{sum(decision.components for decision in decisions):,}",
    } | {rule.fate.name: str(fates[rule.fate.name]) for rule in RULES.values()}


def _work_of_pass(this: Pass) -> Facts:
    return {
        "pass_saved": words.percent(words.saved_share(this)),
        "distances": f"{this.distances:,}",
        "pass_mult": f"{this.ops().multiplications:,}",
        "pass_full_mult": f"{this.full_search_ops().multiplications:,}",
        "table_mult": f"{this.table_ops().multiplications:,}",
    }


def _work_of_run(run: Run) -> Facts:
    """Means for one vector in one LBG iteration, as in Chen & Hsieh's Table 4b."""
    size = len(run.codebook)
    passes = [p for p in run.passes if p.phase == "lbg" and p.size == size] or run.passes
    ops = {
        "paper": [p.ops("paper") for p in passes],
        "exact": [p.ops("exact") for p in passes],
        "full": [passes[0].full_search_ops()],
    }
    found = {"saved": words.percent(words.saved_share(*run.training))}
    for way, counts in ops.items():
        means = np.mean([astuple(count) for count in counts], axis=0) / len(run.vectors)
        found |= _prefixed(way, dict(zip(OPERATIONS, map(number, means), strict=True)))
    return found
