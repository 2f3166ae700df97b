"""The training loop: Steps 1 to 11 of Chen & Hsieh. Every method goes through it."""

from collections.abc import Callable, Iterable, Iterator

from numpy.typing import ArrayLike

from vqviz.lbg.distance import Array
from vqviz.lbg.escape import find_jumps
from vqviz.lbg.jumps import Jump
from vqviz.lbg.options import Options, as_codebook, as_vectors
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.recorder import Recorder
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import DEFAULT_METHOD, Rules
from vqviz.lbg.starts import default_delta, first_codebook, too_few
from vqviz.lbg.steps import Done, Steps
from vqviz.lbg.stopping import stopping_rule

OnPass = Callable[[Pass], object]


def train(
    vectors: ArrayLike,
    size: int = 256,
    method: str | None = None,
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
    escape: bool = False,
    on_pass: OnPass | None = None,
) -> Run:
    """Design a codebook for the rows of `vectors`, and record how.

    method          "fast" by default; "full"; or any of tie, pde, and fixed or kim-kang, with "+"
    init            "split", "principal", "random", "first", "kmeans++", or a codebook
    delta           what a split adds to and takes from each component; by default 1% of the spread
    max_iterations  the most updates at the final size
    tolerance       stop when distortion drops by less than this; 0 runs until nothing moves
    stop            whether that drop is "relative" or, as in Chen & Hsieh, "absolute"
    refine          iterate at every size while splitting, as Linde, Buzo & Gray do
    alpha           a constant α for kim-kang's guard
    tie_factor      below 4, TIE cuts codewords that could have won
    escape          go on past the local optimum, by moving codewords of little use
    on_pass         called with each finished pass; it may raise to abandon the run
    """
    data = as_vectors(vectors)
    start = init if isinstance(init, str) else as_codebook(init, data.shape[1])
    size = size if isinstance(start, str) else len(start)
    if method is None:  # a lowered factor needs a search that uses TIE
        method = "fast" if tie_factor == 4 else DEFAULT_METHOD
    loop = max_iterations, tolerance, seed, stop
    options = Options(size, method, start, delta, *loop, refine, alpha, tie_factor, escape)
    return design(data, options, on_pass)


def design(
    vectors: Array,
    options: Options,
    on_pass: OnPass | None = None,
    start: Array | None = None,
    rounds: Iterable[tuple[Jump, ...]] | None = None,
) -> Run:
    """Steps 1 to 11. A saved run gives the first codebook and the jumps that its options made."""
    distinct = too_few(vectors, options.size, options.init)
    if distinct is not None:
        start = distinct
    elif start is None:
        start = first_codebook(vectors, options.size, options.init, options.seed)  # Steps 1 and 2
    steps, record = Steps(vectors, options, start), Recorder(vectors, options, start, on_pass)
    rules, delta = options.rules, options.delta
    if distinct is not None:
        record.add(Done("encode", 0, steps.partition(rules.made_exact())))
        return record.finish(delta, "distinct")

    while steps.codebook.size < options.size:
        delta = delta or default_delta(vectors, start)
        steps.split(delta)  # Step 3
        partition = steps.partition(rules)  # Steps 4 and 5
        update = steps.update(rules)  # Step 2
        record.add(Done("split", 0, partition, update))
        if options.refine and steps.codebook.size < options.size:
            record.add_all(iterate(steps, rules, options))

    record.add_all(iterate(steps, rules, options))  # Steps 6 to 11

    if options.escape and options.max_iterations:
        exact = rules.made_exact()
        if rounds is None:
            rounds = find_jumps(steps, lambda trial: iterate(trial, exact, options))
        for jumps in rounds:
            steps.jump(jumps)
            record.add_round(jumps, iterate(steps, exact, options))

    return record.finish(delta, record.why_it_stopped(steps.cells.any_empty))


def iterate(steps: Steps, rules: Rules, options: Options) -> Iterator[Done]:
    """Steps 6 to 11: partition and update by turns, until Step 10 says to stop.

    The last update moves codewords, so at the final size an exact closing search labels the
    vectors once more. If that finds an empty cell, training goes on.
    """
    final = steps.codebook.size == options.size
    before, closing = None, False  # Step 6
    for iteration in range(1, options.max_iterations + 1):
        partition = steps.partition(rules.made_exact() if closing else rules)  # Steps 7 and 8
        if closing and not steps.cells.any_empty:
            yield Done("encode", iteration, partition)
            return

        update = steps.update(rules)  # Step 9
        stop = stopping_rule(options, iteration, before, partition, update)  # Step 10
        yield Done("lbg", iteration, partition, update._replace(stop=stop))

        labels_fit = stop.reason == "converged" and partition.rules.exact
        if labels_fit or (stop.settled and not final):
            return
        closing = stop.settled
        if options.tolerance:
            before = partition.distortion  # Step 11

    if final:
        yield Done("encode", options.max_iterations + 1, steps.partition(rules.made_exact()))
