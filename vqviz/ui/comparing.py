"""Every method's outcome for some settings, as each arrives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from vqviz.experiment.settings import Settings
from vqviz.studies.compare import Comparison, Outcome
from vqviz.ui import work
from vqviz.wording.colours import METHODS
from vqviz.wording.words import pass_title


@dataclass(frozen=True)
class Reference:
    titles: list[str]  # of full search's passes
    fast_seconds: float


def outcomes(
    settings: Settings, methods: Sequence[str]
) -> Iterator[tuple[list[Outcome], Reference]]:
    key = settings.data.key, settings.training, settings.rules.alpha
    with work.working("Training") as progress:

        @cache
        def comparison() -> Comparison:
            vectors = work.dataset(settings.data).vectors
            return Comparison(
                vectors,
                settings.training.arguments(vectors.shape[1]) | {"alpha": settings.rules.alpha},
                progress,
            )

        def describe() -> Reference:
            run = comparison().reference
            return Reference([pass_title(p, run) for p in run.passes], comparison().fast_seconds)

        def outcome(method: str) -> Outcome:
            return comparison().outcome(method, progress)

        reference, arrived = work.remembered(("reference", key), describe), []
        for index, method in enumerate(methods):
            progress.stage(METHODS[method].label, index, len(methods))
            arrived.append(work.remembered(("outcome", method, key), partial(outcome, method)))
            yield arrived, reference
