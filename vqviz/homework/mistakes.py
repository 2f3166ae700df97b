"""LBG as students often miswrite it. One that gives a student's result is its likely cause."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from vqviz.lbg.centroids import Cells
from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import Trainer

MOST_MATCHINGS = 2**19  # a pass, for the mistakes that need a slow search
History = Iterator[tuple[Array, Array]]  # each pass's codebook and labels


@dataclass(frozen=True)
class Habits:
    search: Callable[[Array, Array], Array] = nearest
    rounding: Callable[[Array], Array] = np.asarray
    nudge: Callable[[Array], Array | float] = lambda parents: 1.0  # scales δ


def _highest_wins(vectors: Array, codebook: Array) -> Array:
    return len(codebook) - 1 - nearest(vectors, as_vectors(codebook[::-1]))


def _city_block(vectors: Array, codebook: Array) -> Array:
    return cdist(vectors, codebook, "cityblock").argmin(axis=1)


def _imitate(run: Run, habits: Habits) -> History:
    """Our splits in our order, and then LBG until nothing moves."""
    splits = [p for p in run.passes if p.phase == "split"]
    codebook = habits.rounding(run.start) if splits else run.start
    for index in range(len(splits) + run.options.max_iterations + 1):
        if index < len(splits):
            children = np.diff(splits[index].heirs)
            signs = np.concatenate([[1, -1] if count == 2 else [0] for count in children])
            codebook = np.repeat(codebook, children, axis=0)
            codebook = codebook + signs[:, None] * (run.delta or 0) * habits.nudge(codebook)
        codebook = as_vectors(codebook)
        labels = frozen(habits.search(run.vectors, codebook).astype(np.int16))
        yield codebook, labels
        cells = Cells(run.vectors, len(codebook))
        cells.assign(labels)
        previous, codebook = codebook, habits.rounding(cells.update(codebook)[0])
        if np.array_equal(previous, codebook) and index >= len(splits):
            return


def _retrained(run: Run, **changes: object) -> History:
    options = replace(run.options, **{"method": "fast", **changes})  # type: ignore[arg-type]
    yield from ((p.codebook, p.labels) for p in Trainer(run.vectors, options, None).run().passes)


def mistakes(run: Run) -> dict[str, History]:
    """By cause, lazily."""
    found = {
        "a tie goes to the highest index: compare with <, not ≤": _imitate(
            run, Habits(_highest_wins)
        ),
        "centroids are cut down to integers: divide in floating point": _imitate(
            run, Habits(rounding=np.floor)
        ),
        "centroids are rounded to integers": _imitate(run, Habits(rounding=np.rint)),
        "TIE compares squared distances with 2·D: it must be 4·D": _retrained(
            run, method="tie", tie_factor=2
        ),
        "vectors in fixed cells are skipped, as in Kim & Kang's approximate rule": _retrained(
            run, method="tie+kim-kang"
        ),
    }
    if run.delta:
        found["it iterates after every split, where we partition once"] = _retrained(
            run, refine=True
        )
        found["it splits with δ = 1"] = _retrained(run, delta=1.0)
        scaling = Habits(nudge=lambda parents: 0.01 * parents / (run.delta or 1))
        found["it splits into C·(1 ± 0.01), where we use C ± δ"] = _imitate(run, scaling)
    if len(run.vectors) * len(run.codebook) <= MOST_MATCHINGS:
        found["the distance sums absolute differences, not squared ones"] = _imitate(
            run, Habits(_city_block)
        )
    return found
