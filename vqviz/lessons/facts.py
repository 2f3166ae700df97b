"""The numbers that a lesson may quote, all taken from the run on show."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple
from typing import Any

import numpy as np

from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.run import Run
from vqviz.player.surfaces import Picture
from vqviz.signals.codec import index_bits
from vqviz.signals.lpc import spectral_distortion
from vqviz.studies import published
from vqviz.studies.compression import index_rate
from vqviz.wording import words
from vqviz.wording.narration import switched
from vqviz.wording.words import number

OPERATIONS = ("mult", "add", "comp")


def facts(experiment: Experiment, position: Mapping[str, Any]) -> dict[str, str]:
    run, data = experiment.run, experiment.dataset
    index = min(position.get("pass", len(run.passes)), len(run.passes) - 1)
    this = run.passes[index]
    found = _of_run(run) | {
        "pass_size": str(this.size),
        "pass_distortion": number(this.distortion),
        "iteration": str(this.iteration),
        "switched": f"{switched(run, index).sum():,}",
        "fixed": str(this.fixed.sum()),
        "pass_saved": words.percent(words.saved_share(this)),
        "table_mult": f"{this.table_ops().multiplications:,}",
        "bits": str(index_bits(this.size)),
        "published_claim": f"{published.KIM_KANG_SAVING_PERCENT}%",
    }
    for name, value in zip(OPERATIONS, published.TABLE_4B.get(this.size, ()), strict=False):
        found[f"published_{name}"] = number(value)
    if position.get("vector", len(run.vectors)) < len(run.vectors):
        found |= _of_search(run, index, position["vector"])
    if len(experiment.runs) > 1:
        found |= {f"other_{name}": value for name, value in _of_run(experiment.runs[1]).items()}
    if data.tiling:
        found["psnr"] = words.decibels(Picture(data, run.start).psnr(this.codebook, this.labels))
        found["rate"] = number(index_rate(data.tiling, this.size))
    if data.sound:
        gap = spectral_distortion(run.vectors, this.codebook[this.labels])
        found["spectral_distortion"] = words.decibels(gap)
    return found


def _of_run(run: Run) -> dict[str, str]:
    count, dimension = run.vectors.shape
    found = {
        "count": f"{count:,}",
        "dimension": str(dimension),
        "size": str(len(run.codebook)),
        "delta": number(run.delta or 0),
        "first_codeword": words.point(run.start[0]),
        "iterations": str(run.iterations),
        "distortion": number(run.distortion),
        "codebook": ", ".join(map(words.point, run.codebook[:8])) + ", …" * (len(run.codebook) > 8),
    }
    # Means for one vector in one LBG iteration, as in Chen & Hsieh's Table 4b.
    passes = [
        p for p in run.passes if p.phase == "lbg" and p.size == len(run.codebook)
    ] or run.passes
    means = {
        way: np.mean([astuple(p.ops(way)) for p in passes], axis=0) / count
        for way in ("paper", "exact")
    }
    means["full"] = np.array(astuple(passes[0].full_search_ops())) / count
    for way, values in means.items():
        found |= {
            f"{way}_{name}": number(value) for name, value in zip(OPERATIONS, values, strict=True)
        }
    return found | {"saved": words.percent(words.saved_share(*run.training))}


def _of_search(run: Run, index: int, vector: int) -> dict[str, str]:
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
        "survivors": str(fates["closer"] + fates["farther"] + fates["cut_pde"]),
        "work": f"{sum(decision.components for decision in decisions):,}",
    } | {fate: str(fates[fate]) for fate in ("cut_tie", "cut_pde", "cut_fixed")}
