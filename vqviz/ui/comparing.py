"""Every method's outcome for some settings, as each arrives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from vqviz.studies.compare import Comparison, Outcome
from vqviz.ui import work
from vqviz.views.palette import METHODS
from vqviz.views.settings import Settings
from vqviz.views.words import pass_title


@dataclass(frozen=True)
class Reference:
    titles: list[str]  # of full search's passes
    fast_seconds: float


def outcomes(
    settings: Settings, methods: Sequence[str]
) -> Iterator[tuple[list[Outcome], Reference]]:
    settings = replace(settings, rules="full", factor=4.0, versus="")
    with work.working("Training") as progress:

        @cache
        def comparison() -> Comparison:
            vectors = work.dataset(settings).vectors
            return Comparison(vectors, settings.recipe(vectors.shape[1]), progress)

        def describe() -> Reference:
            run = comparison().reference
            return Reference([pass_title(p, run) for p in run.passes], comparison().fast_seconds)

        def outcome(method: str) -> Outcome:
            return comparison().outcome(method, progress)

        reference, arrived = work.remembered("reference", settings, describe), []
        for index, method in enumerate(methods):
            progress.stage(METHODS[method].label, index, len(methods))
            arrived.append(work.remembered(("outcome", method), settings, partial(outcome, method)))
            yield arrived, reference
