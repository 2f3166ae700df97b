"""What just happened, in this run's numbers."""

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.passes import Update
from vqviz.lbg.record.run import Run
from vqviz.wording.words import apart, counted, number, percent, saved_share, start_of

OPENINGS = {
    "split": "Training starts with one codeword: the centroid of all {vectors}.",
    "principal": "Training starts from {codewords}, made by cutting cells across their main axes.",
    "random": "Training starts from {codewords}, picked at random among the {vectors}.",
    "first": "Training starts from {codewords}: the first distinct ones of the {vectors}.",
    "kmeans++": "Training starts from {codewords}, drawn far apart by k-means++.",
    "placed": "Training starts from {codewords}, placed among {vectors}.",
}


def listing(run: Run) -> list[tuple[str, str, str]]:
    """The algorithm: a phase, Chen & Hsieh's step numbers, and the line."""
    splits = start_of(run) == "split"
    return [
        ("start", "1–2", "One codeword: the centroid" if splits else "Choose starting codewords"),
        *[("split", "3", "Split: C becomes C + δ and C − δ")] * splits,
        ("table", "4, 7", "Table: sort the codewords' spacings"),
        ("partition", "5, 8", "Partition: find each nearest codeword"),
        ("centroids", "2, 9", "Centroids: move each codeword"),
        ("fixed", "", "Mark the codewords that stayed put"),
        ("stop", "10–11", "Stop, or go round again"),
    ]


def switched(run: Run, index: int) -> Array:
    """Which vectors changed cell in a pass. Going to a half of one's own cell is no change."""
    this = run.passes[index]
    if not index:
        return np.zeros(len(this.labels), np.bool_)
    now = this.parents[this.labels] if this.phase == "split" else this.labels
    return now != run.passes[index - 1].labels


def opening(run: Run) -> str:
    if run.stop_reason == "distinct":
        return run.message
    numbers = {"vectors": counted(len(run.vectors), "vector")}
    return OPENINGS[start_of(run)].format(codewords=counted(len(run.start), "codeword"), **numbers)


def split(run: Run, index: int) -> str:
    this = run.passes[index]
    before = len(this.heirs) - 1
    who = "Each codeword C" if this.size == 2 * before else "Each of the worst cells' codewords C"
    return (
        f"{who} splits into C + δ and C − δ, with δ = {number(run.delta or 0)} in every "
        f"component: {before} become{'s' * (before == 1)} {this.size}."
    )


def table(run: Run, index: int) -> str:
    this = run.passes[index]
    if not this.rules.tie:
        return "TIE is off, so no table of spacings is needed."
    pairs, cost = this.size * (this.size - 1) // 2, this.table_ops().multiplications
    return (
        f"The table holds the squared distance of {counted(pairs, 'pair')} of codewords, each row "
        f"sorted. TIE must earn back its {counted(cost, 'multiplication')}."
    )


def partition(run: Run, index: int) -> str:
    this, moves = run.passes[index], int(switched(run, index).sum())
    if not index or this.phase == "split":
        found = "Each vector finds its " + ("nearest codeword" if this.rules.exact else "codeword")
    else:
        found = f"{counted(moves, 'vector')} changed cell" if moves else "No vector changed cell"
    saved = saved_share(this)
    cost = f"{percent(abs(saved))} {'fewer' if saved > 0 else 'more'} multiplications than"
    cost = f"with {cost}" if saved else "at the cost of"
    empty = this.size - np.count_nonzero(np.bincount(this.labels))
    return (
        f"{found}, {cost} full search. Distortion is {number(this.distortion)}."
        + f" {counted(int(empty), 'cell')} came up empty." * bool(empty)
    )


def overview(run: Run, index: int) -> str:
    """For stepping by iteration, where one sentence stands for the whole pass."""
    this = run.passes[index]
    reseeds = index and _reseeded(run.passes[index - 1].update)
    fixed = f" Fixed codewords: {this.fixed.sum()} of {this.size}." * bool(this.fixed.any())
    ending = f" Done. {run.message}" if index == len(run.passes) - 1 else ""
    return partition(run, index) + (reseeds or "") + (ending or fixed)


def centroids(run: Run, index: int) -> str:
    this, update = run.passes[index], _update(run, index)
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
    return (
        f" Empty codeword {first.codeword} was re-seeded on vector {first.vector}, in the cell of "
        f"highest distortion{f', and {more} more likewise' * bool(more)}."
    )


def fixed(run: Run, index: int) -> str:
    this, update = run.passes[index], _update(run, index)
    still, held = int(update.unchanged.sum()), int((update.unchanged & ~update.fixed).sum())
    found = f"{still} of {this.size} codewords stayed exactly where they were"
    if not still:
        return "Every codeword moved, so none is fixed."
    if held:
        return (
            f"{found}. The guard keeps {held} of them changing, so {still - held} count as fixed."
        )
    if this.rules.kim_kang:
        return f"{found}: they are fixed, and Kim–Kang (approximate) will skip their cells."
    if this.rules.fixed:
        return f"{found}: they are fixed. A vector that is no farther from its own may skip them."
    return f"{found}: they are fixed, though no rule makes use of that here."


def stop(run: Run, index: int) -> str:
    this, options = run.passes[index], run.options
    following = run.passes[index + 1] if index + 1 < len(run.passes) else None
    done = not following or following.phase != "lbg"
    verdict = ("stop" if this.size == len(run.codebook) else "split again") if done else "go on"
    if _update(run, index).unchanged.all():
        return f"No codeword moved: {verdict}."
    if this.iteration == options.max_iterations and run.stop_reason != "tolerance":
        return f"That was iteration {this.iteration}, the limit: {verdict}."
    if _update(run, index).reseeds:
        return "A cell was empty, and no run ends with one: go on."
    if this.iteration == 1 or not options.tolerance:
        return f"Codewords are still moving: {verdict}."
    before = run.passes[index - 1].distortion
    drop = (before - this.distortion) / (before if options.stop == "relative" else 1)
    shown, limit = apart(drop, options.tolerance)
    under = drop < options.tolerance
    return (
        f"Distortion went from {' to '.join(apart(before, this.distortion))}: the {options.stop} "
        f"drop is {shown} {'<' if under else '≥'} {limit}"
        f"{', but a cell is about to be empty' * (under and not done)}, so {verdict}."
    )


def _update(run: Run, index: int) -> Update:
    update = run.passes[index].update
    assert update
    return update


BY_PHASE = {
    "split": split,
    "table": table,
    "partition": partition,
    "centroids": centroids,
    "fixed": fixed,
    "stop": stop,
}

# The player fills these in from a search's log. "equal" is for a value that equals its bound.
DECISIONS = {
    events.START: {"text": "its own codeword: D = {value}"},
    events.KEPT: {"text": "its cell is fixed: not searched"},
    events.SIBLING: {
        "text": "other half: {value} > {bound}",
        "equal": "other half: {value} = {bound}, higher index",
    },
    events.CLOSER: {
        "text": "{value} < best {bound}",
        "equal": "{value} = best {bound}, lower index",
    },
    events.FARTHER: {
        "text": "{value} > best {bound}",
        "equal": "{value} = best {bound}, higher index",
    },
    events.CUT_PDE: {
        "text": "{value} > best {bound} at {components} of {dimension}",
        "equal": "{value} = best {bound} at {components} of {dimension}, higher index",
    },
    events.ENDS_WALK: {"text": "spacing {value} > {factor}·D = {bound}"},
    events.CUT_TIE: {"text": "spacing {value} > {factor}·D = {bound}"},
    events.CUT_FIXED: {
        "text": "unmoved; D = {value} < {bound} before",
        "equal": "unmoved; D = {value} as before",
    },
}
# Where a pass gives an event another meaning.
FIRST_PASS = {events.START: {"text": "no cell yet, so begin here: D = {value}"}}
SPLIT_PASS = {events.START: {"text": "the nearer half: D = {value}"}}
KIM_KANG_PASS = {events.CUT_FIXED: {"text": "left out by Kim–Kang (approximate)"}}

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
