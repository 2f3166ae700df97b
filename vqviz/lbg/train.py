"""The training loop: Steps 1 to 11 of Chen & Hsieh. Every method goes through it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.centroids import Cells
from vqviz.lbg.distance import Array, cell_radii, errors_of, frozen
from vqviz.lbg.guard import Guard, guarded
from vqviz.lbg.kernels.fast import FastSearch
from vqviz.lbg.kernels.partition import Before, CountedSearch
from vqviz.lbg.options import Options, as_codebook, as_vectors
from vqviz.lbg.record.passes import Pass, Update
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.lbg.starts import SEEDERS, distinct

OnPass = Callable[[Pass], object]


def train(
    vectors: ArrayLike,
    size: int = 256,
    method: str = DEFAULT_METHOD,
    init: str | ArrayLike = "split",
    delta: float | None = None,
    max_iterations: int = 200,
    tolerance: float = 1e-4,
    seed: int = 0,
    *,
    stop: str = "relative",
    refine: bool = False,
    alpha: float | None = None,
    tie_factor: float = 4.0,
    on_pass: OnPass | None = None,
) -> Run:
    """Design a codebook for the rows of `vectors`, and record how.

    method          "full", "fast", or any of tie, pde, and fixed or kim-kang, joined by "+"
    init            "split", "principal", "random", "first", "kmeans++", or a codebook
    delta           what a split adds to and takes from each component; by default 1% of the spread
    max_iterations  the most updates at the final size
    tolerance       stop when distortion drops by less than this; 0 runs until nothing moves
    stop            whether that drop is "relative" or, as in Chen & Hsieh, "absolute"
    refine          iterate at every size while splitting, as Linde, Buzo & Gray do
    alpha           a constant α for kim-kang's guard
    tie_factor      below 4, TIE cuts codewords that could have won
    on_pass         called with each finished pass; it may raise to abandon the run
    """
    data = as_vectors(vectors)
    start = init if isinstance(init, str) else as_codebook(init, data.shape[1])
    size = size if isinstance(start, str) else len(start)
    options = Options(
        size, method, start, delta, max_iterations, tolerance, seed, stop, refine, alpha, tie_factor
    )
    return Trainer(data, options, on_pass).run()


class Trainer:
    # What the next pass will search with.
    codebook: Array
    fixed: Array
    heirs: Array
    # What lasts as long as the codebook keeps its size.
    own_heirs: Array
    cells: Cells
    guard: Guard
    searcher: FastSearch | CountedSearch

    def __init__(self, vectors: Array, options: Options, on_pass: OnPass | None) -> None:
        self.vectors, self.options, self.on_pass = vectors, options, on_pass
        self.rules = options.rules
        self.passes: list[Pass] = []
        self.delta = options.delta

    def run(self, seeds: Array | None = None) -> Run:
        """`seeds`, if given, is the codebook that a seeded start is known to make."""
        start, trivial = self.first_codebook(seeds)
        self.labels = frozen(np.zeros(len(self.vectors), np.int16))
        self.searched = start  # the codebook that the labels refer to
        self._errors: Array | None = None
        self.resize(start, np.arange(len(start) + 1))
        if trivial:
            self.partition("encode", 0)
        while not trivial and len(self.codebook) < self.options.size:
            self.split()
            self.update(self.partition("split", 0))
            if self.options.refine and len(self.codebook) < self.options.size:
                self.iterate(final=False)
        reason = "distinct" if trivial else self.iterate(final=True)
        distortion = self.passes[-1].distortion
        return Run(self.vectors, self.options, start, self.delta, self.passes, reason, distortion)

    def first_codebook(self, seeds: Array | None) -> tuple[Array, bool]:
        """Steps 1 and 2, or another start; and whether it leaves nothing to train."""
        init, size = self.options.init, self.options.size
        different = distinct(self.vectors, size + 1)
        if len(different) < size or (len(different) == size and isinstance(init, str)):
            return frozen(different), True
        if not isinstance(init, str):
            return init, False
        if seeds is not None:
            return seeds, False
        if init in SEEDERS:
            rng = np.random.RandomState(self.options.seed)
            return frozen(SEEDERS[init](self.vectors, size, rng)), False
        whole = Cells(self.vectors, 1)
        whole.assign(frozen(np.zeros(len(self.vectors), np.int16)))
        return whole.update(frozen(different[:1]))[0], False

    def split(self) -> None:
        """Step 3: C becomes C + δ and C − δ. A last round splits only the worst cells."""
        size, dimension = self.codebook.shape
        errors = errors_of(self.vectors, self.codebook, self.labels)
        if self.delta is None:
            self.delta = 0.01 * float(np.sqrt(errors.mean() / dimension))
        worst_first = np.argsort(-np.bincount(self.labels, errors, size), kind="stable")
        chosen = worst_first[: self.options.size - size]
        children = np.ones(size, np.intp)
        children[chosen] = 2
        heirs = np.append(0, np.cumsum(children))
        codebook = np.repeat(self.codebook, children, axis=0)
        codebook[heirs[chosen]] += self.delta
        codebook[heirs[chosen] + 1] -= self.delta
        self.resize(frozen(codebook), heirs)

    def iterate(self, final: bool) -> str:
        """Steps 6 to 11: partition and update by turns. Returns why it stopped."""
        reason, previous = None, None
        for iteration in range(1, self.options.max_iterations + 1):
            this = self.partition("encode" if reason else "lbg", iteration)
            if reason and not self.cells.any_empty:
                return reason
            this.phase = "lbg"  # a closing search that finds an empty cell is not the end
            update = self.update(this)
            reason = self.reason_to_stop(previous, this, update)
            if reason and not final:
                return reason
            if reason == "converged" and this.rules.exact:  # the labels already fit the codebook
                return reason
            previous = this
        if final:
            self.partition("encode", self.options.max_iterations + 1)
        return reason if reason and not self.cells.any_empty else "max_iterations"

    def reason_to_stop(self, previous: Pass | None, this: Pass, update: Update) -> str | None:
        """Step 10."""
        if update.reseeds:
            return None
        if np.count_nonzero(update.unchanged) == this.size:
            return "converged"
        if previous and self.options.tolerance:
            scale = previous.distortion if self.options.stop == "relative" else 1.0
            if previous.distortion - this.distortion < self.options.tolerance * scale:
                return "tolerance"
        return None

    def partition(self, phase: str, iteration: int) -> Pass:
        """Steps 4 and 5, or 7 and 8."""
        rules = self.rules.made_exact() if phase == "encode" else self.rules
        this = Pass(phase, iteration, self.vectors, self.codebook, self.fixed, self.heirs, rules)
        this.prior = self.passes[-1].update if self.passes and phase != "split" else None
        if self.passes:
            this.previous = self.passes[-1]
        else:
            this.origin = Before(self.searched, self.labels, self.errors())
        if isinstance(self.searcher, FastSearch):
            this.labels, self._errors = frozen(self.searcher.partition(self.codebook)), None
        else:
            before = Before(self.searched, self.labels, self.errors())
            self._errors = this.search_with(self.searcher, before)
        self.labels, self.searched, self.heirs = this.labels, self.codebook, self.own_heirs
        self.cells.assign(this.labels)
        self.passes.append(this)
        if self.on_pass:
            self.on_pass(this)
        return this

    def update(self, this: Pass) -> Update:
        """Steps 2 and 9, and the detection of fixed codewords."""
        codebook, unchanged, reseeds = self.cells.update(self.codebook)
        fixed, check = unchanged, None
        if self.rules.kim_kang:
            radii = cell_radii(self.labels, self.errors(), this.size)
            newly_fixed = unchanged & ~this.fixed
            check = self.guard.check(self.codebook, codebook, newly_fixed, radii, self.cells.counts)
            fixed = guarded(unchanged, check, [reseed.donor for reseed in reseeds])
        self.codebook, self.fixed = codebook, fixed
        this.update = Update(codebook, unchanged, fixed, reseeds, check)
        return this.update

    def errors(self) -> Array:
        if self._errors is None:
            self._errors = errors_of(self.vectors, self.searched, self.labels)
        return self._errors

    def resize(self, codebook: Array, heirs: Array) -> None:
        """Begin on a codebook of a new size."""
        size = len(codebook)
        self.codebook, self.heirs = codebook, heirs.astype(np.uint16)
        self.own_heirs = np.arange(size + 1, dtype=np.uint16)
        self.fixed = frozen(np.zeros(size, np.bool_))
        self.cells, self.guard = Cells(self.vectors, size), Guard(self.options.alpha)
        self.searcher = (
            FastSearch(self.vectors)
            if self.options.method == "fast"
            else CountedSearch(self.vectors, size)
        )
