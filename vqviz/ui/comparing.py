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
    titles: list[str]  # of full search's passes
    fast_seconds: float


def outcomes(
    subject: Subject, methods: tuple[str, ...], meanwhile: Callable[[list[Outcome]], None]
) -> tuple[list[Outcome], Reference]:
    """Before each method that must be trained, `meanwhile` is given the outcomes so far."""
    found: list[Outcome] = []
    subject, vectors = subject.changed(**EXACT), subject.dataset.vectors
    with work.working("Training") as progress:

        @cache
        def comparison() -> Comparison:
            return Comparison(vectors, subject.recipe, progress)

        def describe() -> Reference:
            run = comparison().reference
            return Reference([pass_title(p, run) for p in run.passes], comparison().fast_seconds)

        def outcome(method: str) -> Outcome:
            if found:
                meanwhile(found)
            return comparison().outcome(method, progress)

        fast = cost_of(vectors.shape, subject.recipe)
        # Full search is never run whole: its counts follow from a formula.
        costs = {m: fast if m == "full" else replace(fast, method=m) for m in methods}
        work.ask_first(("outcomes", methods, subject.key), costs.values())
        reference = work.remembered(("reference", subject.key), describe, fast)
        for index, method in enumerate(methods):
            progress.stage(method_label(method), index, len(methods))
            key = "outcome", method, subject.key
            found.append(work.remembered(key, partial(outcome, method), costs[method]))
    return found, reference
