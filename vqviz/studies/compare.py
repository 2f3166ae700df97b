"""Every method on the same data from the same start: what each cost, and whether it agreed."""

import time
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.kernels.warm import compile_all
from vqviz.lbg.record.counting import COUNTINGS
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import DEFAULT_METHOD, RULE_NAMES
from vqviz.lbg.train import OnPass, train

METHODS = ("full", *RULE_NAMES, "tie+pde", DEFAULT_METHOD)
SHORT_SECONDS = 0.02


@dataclass(frozen=True)
class Verdict:
    """A method against full search."""

    first_astray: int | None = None  # the first pass whose partition differs
    astray_then: int = 0  # vectors in another cell in that pass
    astray_at_end: int = 0
    added_distortion: float = 0.0  # as a share of full search's


@dataclass(frozen=True)
class Outcome:
    """A run boiled down. The arrays have a row for each training pass."""

    method: str
    exact: bool
    count: int
    splitting: Array  # whether the pass came before the codebook had its final size
    ops: dict[str, Array]  # by way of counting: [pass, search|table|detection, operation]
    fixed: Array  # [LBG iteration, codeword]
    changing_vectors: Array  # by LBG iteration: the vectors whose cell is changing
    verdict: Verdict = Verdict()
    seconds: float = 0.0

    def total(self, counting: str) -> Array:
        return self.ops[counting].sum(axis=(0, 1))


def summarise(run: Run, method: str, **measured: Any) -> Outcome:
    """Full search's counts follow from a formula, so any exact run can stand in for it."""
    passes, size, count = run.training, len(run.codebook), len(run.vectors)
    final = [p for p in passes if p.phase != "split" and p.size == size]
    if method == "full":
        rows = np.array([[astuple(p.full_search_ops()), (0, 0, 0), (0, 0, 0)] for p in passes])
        ops = dict.fromkeys(COUNTINGS, rows)
    else:
        ops = {way: np.array([_parts(p, way) for p in passes]) for way in COUNTINGS}
    changing = [
        (~p.fixed)[run.passes[p.index - 1].labels].sum() if p.index else count for p in final
    ]
    return Outcome(
        method,
        method == "full" or run.exact,
        count,
        np.array([p.phase == "split" or p.size < size for p in passes]),
        ops,
        np.array([p.fixed for p in final]).reshape(-1, size),
        np.array(changing),
        **measured,
    )


def _parts(p: Pass, counting: str) -> list[tuple[int, ...]]:
    return [astuple(part(counting)) for part in (p.search_ops, p.table_ops, p.detection_ops)]


def in_other_cells(labels: Array, others: Array) -> Array:
    """The vectors on which two partitions disagree, once their cells are best paired."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    size = int(max(labels.max(), others.max())) + 1
    shared = np.bincount(labels.astype(np.intp) * size + others, minlength=size**2)
    partner = linear_sum_assignment(shared.reshape(size, size), maximize=True)[1]
    return np.flatnonzero(partner[labels] != others)


def judge(run: Run, reference: Run) -> Verdict:
    differing = (
        int(np.count_nonzero(ours.labels != theirs.labels))
        for ours, theirs in zip(run.passes, reference.passes, strict=False)
    )
    first, astray = next(((i, n) for i, n in enumerate(differing) if n), (None, 0))
    added = run.distortion / reference.distortion - 1 if reference.distortion else 0.0
    return Verdict(first, astray, int(np.count_nonzero(run.labels != reference.labels)), added)


class Comparison:
    """`recipe` holds arguments of `train`. Every method is held to the same fast run."""

    def __init__(self, vectors: Array, recipe: Mapping[str, Any], on_pass: OnPass | None) -> None:
        compile_all()  # so that no clock includes compiling
        self.recipe = dict(recipe)
        start = train(vectors, **{**recipe, "method": "fast", "max_iterations": 0})
        if start.passes[0].phase != "split" and start.stop_reason != "distinct":
            self.recipe["init"] = start.start
        self.vectors = start.vectors
        self.reference, self.fast_seconds = self._timed("fast", on_pass)

    def outcome(self, method: str, on_pass: OnPass | None = None) -> Outcome:
        """The method is really run, for its verdict and its clock."""
        run, seconds = self._timed(method, on_pass)
        return summarise(run, method, verdict=judge(run, self.reference), seconds=seconds)

    def baseline(self) -> Outcome:
        """Full search's counts at once, by formula. Nothing is run, so it has no clock."""
        return summarise(self.reference, "full")

    def _timed(self, method: str, on_pass: OnPass | None) -> tuple[Run, float]:
        """A short run is the best of three, or its clock would show mostly noise."""
        run, seconds = self._timed_once(method, on_pass)
        if seconds < SHORT_SECONDS:
            seconds = min(seconds, *(self._timed_once(method, None)[1] for _ in range(2)))
        return run, seconds

    def _timed_once(self, method: str, on_pass: OnPass | None) -> tuple[Run, float]:
        began = time.perf_counter()

        def report(p: Pass) -> None:
            nonlocal began
            paused = time.perf_counter()
            if on_pass:
                on_pass(p)
            began += time.perf_counter() - paused

        run = train(self.vectors, **{**self.recipe, "method": method}, on_pass=report)
        return run, time.perf_counter() - began
