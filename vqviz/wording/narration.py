"""What just happened, in this run's numbers."""

from typing import Any, NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import STARTS
from vqviz.lbg.steps import Update
from vqviz.wording.words import apart, counted, number, start_of

PLACED = "Training starts from {codewords}, placed among {vectors}."
ESCAPE_SWITCH = {
    "name": "escape",
    "label": "Escape",
    "summary": "Moves the least useful codewords to the worst cells, and lets LBG settle again.",
}


class Partition(NamedTuple):
    """What a sentence needs of a pass's labels."""

    noun: str  # what a vector is called
    switched: int  # how many changed cell
    counts: Array  # the vectors in each cell


def introduction(view: str, noun: str, run: Run) -> str:
    """What a newcomer reads before touching anything, by the view that the player opens on."""
    codewords = counted(len(run.codebook), "codeword")
    return {
        "lines": "Each large dot is a codeword: it stands in for the small dots nearest to it. "
        "Each line is a distance, measured to find the nearest. Switch the rules off to see how "
        "many they skip.",
        "codebook": f"Each block of this picture is replaced by the nearest of {codewords}, the "
        "tiles beside it. The rules skip most of the distances needed to find the nearest.",
        "pair": f"Each {noun} of speech is replaced by the nearest of {codewords}, each the "
        "outline of a sound. The rules skip distances that cannot change which is nearest.",
    }.get(view, "")


def listing(run: Run) -> list[dict[str, Any]]:
    """The algorithm's lines: a phase, Chen & Hsieh's step numbers, and whether it is for a rule."""
    lines = [("start", "1–2", "Choose starting codewords")]
    if start_of(run) == "split":
        lines = [
            ("start", "1–2", "One codeword: the centroid"),
            ("split", "3", "Split: C becomes C + δ and C − δ"),
        ]
    lines += [
        ("table", "4, 7", "Table: sort the codewords' spacings"),
        ("partition", "5, 8", "Partition: find each nearest codeword"),
        ("centroids", "2, 9", "Centroids: move each codeword"),
        ("fixed", "", "Mark the codewords that stayed put"),
        ("stop", "10–11", "Stop, or go round again"),
    ]
    if run.options.escape:
        lines.append(("escape", "", "Escape: move the least useful codewords"))
    return [
        {"phase": phase, "steps": steps, "text": text, "pruning": phase in ("table", "fixed")}
        for phase, steps, text in lines
    ]


def switched(run: Run, index: int) -> Array:
    """Which vectors changed cell in a pass. Going to a half of one's own cell is no change."""
    this = run.passes[index]
    if not index:
        return np.zeros(len(this.vectors), np.bool_)
    before = run.passes[index - 1].labels
    return before != (this.parents[this.labels] if this.phase == "split" else this.labels)


def opening(run: Run, noun: str) -> str:
    if run.stop_reason == "distinct":
        return run.message
    template = STARTS[start_of(run)].opening if start_of(run) in STARTS else PLACED
    return template.format(
        codewords=counted(len(run.start), "codeword"), vectors=counted(len(run.vectors), noun)
    )


def sentence(phase: str, run: Run, index: int, found: Partition) -> str:
    """For one phase of a pass, whatever the rules."""
    this = run.passes[index]
    match phase:
        case "split":
            return _split(run, this)
        case "escape":
            return _escape(this)
        case "table":
            return f"Next, each {found.noun} looks for its nearest codeword."
        case "partition":
            return _partition(this, found)
        case "centroids":
            return _centroids(this)
        case "fixed":
            return f"{stayed(this)}."
    return _stop(run, this)


def summary(run: Run, index: int, found: Partition) -> str:
    """For stepping by iteration, where one sentence stands for the whole pass."""
    this = run.passes[index]
    ending = f" Done. {run.message}" if index == len(run.passes) - 1 else ""
    return _partition(this, found) + _reseeded(this.prior) + ending


def plainly(this: Pass, noun: str) -> str:
    return f"Each {noun} is replaced by the nearest of {counted(this.size, 'codeword')}."


def _split(run: Run, this: Pass) -> str:
    before = int(this.parents[-1]) + 1
    who = "Each codeword C" if this.size == 2 * before else "Each of the worst cells' codewords C"
    return (
        f"{who} splits into C + δ and C − δ, with δ = {number(run.delta or 0)} in every "
        f"component: {before} {'becomes' if before == 1 else 'become'} {this.size}."
    )


def _escape(this: Pass) -> str:
    assert this.escape
    first, more = this.escape.jumps[0], len(this.escape.jumps) - 1
    before, after = apart(this.escape.before, this.escape.after)
    others = f", and {more} more {'jumps' if more == 1 else 'jump'} likewise" if more else ""
    return (
        f"Codeword {first.codeword} saves only {number(first.worth)} of distortion, but another in "
        f"cell {first.cell} would save {number(first.gain)}. So it jumps there{others}. "
        f"Once LBG settles, {before} will have fallen to {after}."
    )


def _partition(this: Pass, found: Partition) -> str:
    if not this.index or this.phase == "split":
        event = f"Each {found.noun} finds its {'nearest ' if this.rules.exact else ''}codeword."
    elif found.switched:
        event = f"{counted(found.switched, found.noun)} changed cell."
    else:
        event = f"No {found.noun} changed cell."
    empty = int(np.count_nonzero(found.counts == 0))
    if empty:
        event += f" {counted(empty, 'cell')} came up empty."
    return f"{event} Distortion is {number(this.distortion)}, in squared error per {found.noun}."


def _centroids(this: Pass) -> str:
    update = _update(this)
    shifts = np.linalg.norm(update.codebook - this.codebook, axis=1)
    shifts[[reseed.codeword for reseed in update.reseeds]] = 0
    if not shifts.any():
        return "Every codeword with vectors is already at their centroid." + _reseeded(update)
    return (
        f"{counted(int(np.count_nonzero(shifts)), 'codeword')} moved to the centroid of the cell; "
        f"the longest move is {number(shifts.max())}.{_reseeded(update)}"
    )


def _reseeded(update: Update | None) -> str:
    if not update or not update.reseeds:
        return ""
    first, more = update.reseeds[0], len(update.reseeds) - 1
    others = f", and {more} more likewise" if more else ""
    return (
        f" Empty codeword {first.codeword} was re-seeded on vector {first.vector}, in the cell of "
        f"highest distortion{others}."
    )


def stayed(this: Pass) -> str:
    still = int(_update(this).unchanged.sum())
    if not still:
        return "Every codeword moved"
    return f"{still} of {this.size} codewords stayed put"


def _stop(run: Run, this: Pass) -> str:
    stop = _update(this).stop
    assert stop
    following = run.passes[this.index + 1] if this.index + 1 < len(run.passes) else None
    goes_on = following is not None and following.phase == "lbg" and not following.escape
    verdict = "go on" if goes_on else "stop" if this.size == len(run.codebook) else "split again"
    if stop.reason == "converged":
        return f"No codeword moved: {verdict}."
    if stop.reason == "max_iterations":
        return f"That was the last iteration allowed: {verdict}."
    if stop.reason == "reseeded":
        return "A cell was empty, and no run ends with one: go on."
    if stop.drop is None or stop.before is None:
        return f"Codewords are still moving: {verdict}."
    drop, limit = apart(stop.drop, stop.tolerance)
    comparison = f"{drop} {'<' if stop.settled else '≥'} {limit}"
    if stop.settled and goes_on:
        comparison += ", but a cell is about to be empty"
    fall = " to ".join(apart(stop.before, this.distortion))
    kind = run.options.stop
    return f"Distortion went from {fall}: the {kind} drop is {comparison}, so {verdict}."


def _update(this: Pass) -> Update:
    assert this.update
    return this.update


# Why a codeword is fixed or changing, by the state that history.py gives it.
CODEWORD_STATES = {
    "new": "Changing: it is new, and has no earlier position to compare with.",
    "moved": "Changing: its cell gained {gained} and lost {lost} of its vectors, so its centroid "
    "moved by {moved}.",
    "settling": "Changing: it was not yet at the centroid of its {count} vectors, and moved by "
    "{moved}.",
    "reseeded": "Changing: its cell was empty, so it was re-seeded where distortion was highest.",
    "fixed": "Fixed: the centroid of its cell ({count} vectors) is exactly where it already was.",
    "cleared": "Fixed: it stayed put, and the nearest codeword that moved, {neighbour}, is at "
    "squared distance {value} ≥ α·R = {alpha} × {radius} = {bound}.",
    "held": "Changing, by Kim–Kang's guard: it stayed put, but codeword {neighbour} moved, at "
    "squared distance {value} < α·R = {alpha} × {radius} = {bound}.",
    "donor": "Changing: it stayed put, but an empty codeword was re-seeded inside its cell.",
}
