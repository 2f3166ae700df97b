"""The training loop: Steps 1 to 11 of Chen & Hsieh. Every method goes through it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array
from vqviz.lbg.options import Options, as_codebook, as_vectors
from vqviz.lbg.partition import Codebook
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.recorder import Recorder
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import DEFAULT_METHOD, Rules
from vqviz.lbg.starts import default_delta, first_codebook, split, too_few
from vqviz.lbg.steps import Steps
from vqviz.lbg.stopping import stopping_rule

OnPass = Callable[[Pass], object]


def train(
    vectors: ArrayLike,
    size: int = 256,
    method: str = "fast",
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

    method          "fast", "full", or any of tie, pde, and fixed or kim-kang, joined by "+"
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
    if method == "fast" and tie_factor != 4:  # only TIE itself can show what a low factor does
        method = DEFAULT_METHOD
    options = Options(
        size, method, start, delta, max_iterations, tolerance, seed, stop, refine, alpha, tie_factor
    )
    return design(data, options, on_pass)


def design(
    vectors: Array, options: Options, on_pass: OnPass | None = None, seeds: Array | None = None
) -> Run:
    """`seeds`, if given, is the first codebook that these options are known to make."""
    distinct = too_few(vectors, options.size, options.init)
    start = seeds if distinct is None else distinct
    if start is None:
        start = first_codebook(vectors, options.size, options.init, options.seed)  # Steps 1 and 2
    steps, record = Steps(vectors, options, start), Recorder(vectors, options, start, on_pass)
    codebook, rules, delta = Codebook.new(start), options.rules, options.delta
    if distinct is not None:
        record.add("encode", 0, steps.partition(codebook, rules.made_exact()))
        return record.finish(delta, "distinct")

    while codebook.size < options.size:
        delta = delta or default_delta(vectors, start)
        codebook = split(vectors, codebook.codewords, steps.last.labels, delta, options.size)  # 3
        partition = steps.partition(codebook, rules)  # Steps 4 and 5
        update = steps.update(rules)  # Step 2
        record.add("split", 0, partition, update)
        codebook = steps.codebook_after(update)
        if options.refine and codebook.size < options.size:
            codebook, _ = iterate(codebook, rules, options, steps, record)

    _, reason = iterate(codebook, rules, options, steps, record)
    return record.finish(delta, reason)


def iterate(
    codebook: Codebook, rules: Rules, options: Options, steps: Steps, record: Recorder
) -> tuple[Codebook, str]:
    """Steps 6 to 11: partition and update by turns. Returns the codebook, and why it stopped.

    The last update moves codewords, so at the final size an exact closing search labels the
    vectors once more. If that finds an empty cell, training goes on.
    """
    final, before, stop = codebook.size == options.size, None, None  # Step 6
    for iteration in range(1, options.max_iterations + 1):
        closing = stop is not None and stop.settled
        partition = steps.partition(codebook, rules.made_exact() if closing else rules)  # 7 and 8
        if stop and closing and not steps.cells.any_empty:
            record.add("encode", iteration, partition)
            return codebook, stop.reason

        update = steps.update(rules)  # Step 9
        moved = int(np.count_nonzero(update.unchanged)) < codebook.size
        at_limit = iteration == options.max_iterations
        stop = stopping_rule(options, before, partition, moved, bool(update.reseeds), at_limit)
        record.add("lbg", iteration, partition, update._replace(stop=stop))  # Step 10

        codebook = steps.codebook_after(update)  # Step 11
        labels_fit = stop.reason == "converged" and partition.rules.exact
        if stop.settled and (labels_fit or not final):
            return codebook, stop.reason
        if options.tolerance:
            before = partition.distortion

    if final:
        partition = steps.partition(codebook, rules.made_exact())
        record.add("encode", options.max_iterations + 1, partition)
    if stop and stop.settled and not steps.cells.any_empty:
        return codebook, stop.reason
    return codebook, "max_iterations"


class Trainer:
    def __init__(self, vectors: Array, options: Options, on_pass: OnPass | None) -> None:
        self.run = lambda seeds=None: design(vectors, options, on_pass, seeds)
