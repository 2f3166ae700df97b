"""Several methods' outcomes on one subject."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

from vqviz.studies.compare import Comparison, Outcome
from vqviz.studies.recipes import EXACT
from vqviz.ui import work
from vqviz.ui.subject import Subject, cost_of
from vqviz.wording.words import method_label, pass_title


@dataclass(frozen=True)
class Reference:
    baseline: Outcome  # full search's counts, by formula
    titles: list[str]  # of its passes
    fast_seconds: float


def outcomes(
    subject: Subject,
    methods: tuple[str, ...],
    meanwhile: Callable[[list[Outcome]], None],
    timed: bool = False,
) -> tuple[list[Outcome], Reference]:
    """`methods` begins with full search, which is really run only if it is to be `timed`.

    Before each method that must be trained, `meanwhile` is given the outcomes so far.
    """
    subject, vectors = subject.changed(**EXACT), subject.dataset.vectors
    fast = cost_of(vectors.shape, subject.recipe)
    trained = [*methods[1:], methods[0]] if timed else methods[1:]  # the slowest last
    costs = {method: replace(fast, method=method) for method in trained}
    with work.working("Training") as progress:

        @cache
        def comparison() -> Comparison:
            return Comparison(vectors, subject.recipe, progress)

        def describe() -> Reference:
            run = comparison().reference
            titles = [pass_title(p, run) for p in run.passes]
            return Reference(comparison().baseline(), titles, comparison().fast_seconds)

        def outcome(method: str) -> Outcome:
            meanwhile(list(found.values()))
            return comparison().outcome(method, progress)

        work.ask_first(("outcomes", methods, subject.key), costs.values())
        reference = work.remembered(("reference", subject.key), describe, fast)
        found = {"full": reference.baseline}
        for index, (method, cost) in enumerate(costs.items()):
            progress.stage(method_label(method), index, len(costs))
            key = "outcome", method, subject.key
            found[method] = work.remembered(key, partial(outcome, method), cost)
    return list(found.values()), reference
