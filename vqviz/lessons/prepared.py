"""Everything that a screen shows, for the app and the published site alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from vqviz.charts.chart import Chart
from vqviz.experiment.datasets import load
from vqviz.experiment.runs import Experiment, run_experiment
from vqviz.experiment.settings import Settings
from vqviz.lessons.charts import CHARTS
from vqviz.lessons.facts import facts, pass_index
from vqviz.lessons.lesson import Screen
from vqviz.lessons.questions import Question, pose

LEFT_TO_A_QUESTION = ("pass", "phase", "vector", "codeword", "rival", "probe", "tool")
FLAT_VIEWS = ("lines", "cells")
IMAGE_VIEWS = ("pair", "wipe", "error", "work", "fixed", "codebook", "pixels")


@dataclass(frozen=True)
class Prepared:
    screen: Screen
    settings: Settings
    experiment: Experiment
    place: dict[str, Any]  # where the player opens, as a link's position keys
    markdown: str  # with its numbers filled in, and its terms not yet explained
    question: Question | None

    def charts(self) -> list[Chart]:
        """Made only on demand, because some take a second."""
        if not self.screen.chart:
            return []
        with self.screen.chart.blamed():
            return CHARTS[self.screen.chart.text](self.experiment)


def train_afresh(settings: Settings) -> Experiment:
    return run_experiment(settings, load(settings.data))


def prepare(
    screen: Screen,
    case: int = 0,
    variant: int = 0,
    experiment_of: Callable[[Settings], Experiment] = train_afresh,
) -> Prepared:
    """For one of the screen's cases and one variant of its question. Errors name file and line."""
    _, link, line = screen.cases[case]
    with line.blamed():
        experiment = experiment_of(link.settings)
        _check_place(link.position, experiment)
    markdown = screen.filled(facts(experiment, link.position, screen.fact_names))
    place, question = link.position, None
    if screen.ask:
        with screen.ask.blamed():
            question = pose(screen.ask.text, experiment.counted(), variant)
        look = {key: place[key] for key in place if key not in LEFT_TO_A_QUESTION}
        place = look | question.asked_at
        question = replace(question, asked_at=place, revealed_at=look | question.revealed_at)
    return Prepared(screen, link.settings, experiment, place, markdown, question)


def _check_place(place: dict[str, Any], experiment: Experiment) -> None:
    run, data = experiment.run, experiment.dataset
    counts = {"vector": len(run.vectors), "codeword": run.passes[pass_index(run, place)].size}
    for key, count in counts.items():
        if place.get(key, 0) >= count:
            raise ValueError(f"There is no {key} {place[key]}. Write one from 0 to {count - 1}.")
    view = place.get("view")
    if (view in FLAT_VIEWS and data.tiling) or (view in IMAGE_VIEWS and not data.tiling):
        raise ValueError(f"This kind of data has no view={view}. Leave it out, or use view=grid.")
