"""Every state of a lesson's screen that the site can show: its cases and its questions."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from vqviz.charts.chart import Chart
from vqviz.experiment.runs import Experiment, as_trained, under_rules
from vqviz.experiment.settings import Settings
from vqviz.exports.prepared import Store
from vqviz.exports.wishes import instant_switches
from vqviz.lessons.lesson import Screen
from vqviz.lessons.prepared import Prepared, prepare, train_afresh
from vqviz.lessons.site.prose import as_html
from vqviz.player.contract import Place, Setup
from vqviz.player.setup import setup_of
from vqviz.signals.files import report

VARIANTS = 6


class Runs:
    """Trains each run once, however many screens show it."""

    def __init__(self) -> None:
        self.trained: dict[str, Experiment] = {}
        self.stores: dict[str, Store] = {}

    def experiment(self, settings: Settings, flip_escape: bool = False) -> Experiment:
        if flip_escape:
            settings = settings.changed(escape=not settings.training.escape)
        trained = as_trained(settings)
        if trained.key not in self.trained:
            self.trained[trained.key] = train_afresh(trained)
        return under_rules(self.trained[trained.key], settings)

    def store(self, experiment: Experiment) -> Store:
        if experiment.trained not in self.stores:
            self.stores[experiment.trained] = Store(experiment)
        return self.stores[experiment.trained]


@dataclass(frozen=True)
class State:
    case: int
    variant: int
    flipped: bool  # whether the student has flipped the Escape switch
    html: str
    charts: list[dict[str, Any]]
    store: Store | None  # none without a player
    setup: Setup
    place: Place


def states_of(screen: Screen, runs: Runs) -> list[State]:
    states = []
    for case, (_, link, _) in enumerate(screen.cases):
        flips = [False, True] if "escape" in link.position.get("switches", ()) else [False]
        for flipped in flips:
            experiment_of = partial(runs.experiment, flip_escape=flipped)
            questions = []
            for variant in range(VARIANTS if screen.ask else 1):
                shown = prepare(screen, case, variant, experiment_of)
                if shown.question in questions:  # the run has no more
                    break
                questions.append(shown.question)
                states.append(_state(shown, case, variant, flipped, runs))
    _report_what_is_left_out(screen, states[0])
    return states


def _state(shown: Prepared, case: int, variant: int, flipped: bool, runs: Runs) -> State:
    screen, experiment = shown.screen, shown.experiment
    left_out = {"tool"}
    if flipped and experiment.run.escapes:  # it then opens on the first jump, as in the app
        left_out |= {"pass", "phase"}
    place = {key: value for key, value in shown.place.items() if key not in left_out}
    setup = setup_of(experiment, place, True, shown.question.public() if shown.question else None)
    try:
        html = as_html(shown.markdown)
    except ValueError as error:
        raise ValueError(f"{screen.prose[0].where}, in “{screen.title}”: {error}") from error
    with screen.cases[case].line.blamed():
        store = runs.store(experiment) if screen.has_player else None
    charts = [_chart(chart) for chart in shown.charts()]
    return State(case, variant, flipped, html, charts, store, setup, place)


def _chart(chart: Chart) -> dict[str, Any]:
    return {
        "title": chart.title,
        "reading": chart.reading,
        "about": chart.about,
        "figure": json.loads(chart.figure().to_json()),
        "csv": chart.csv().decode(),
    }


def _report_what_is_left_out(screen: Screen, first: State) -> None:
    """What would need training, unless prepared cases stand in for it."""
    needed = set(first.setup["switches"]) - {"escape", *instant_switches(first.setup)}
    left_out = [f"the switch {name}" for name in sorted(needed)]
    if screen.link.position.get("tool", "inspect") != "inspect" and not screen.ask:
        left_out.append(f"tool={screen.link.position['tool']}")
    if left_out and len(screen.cases) == 1:
        note = (
            f"{screen.cases[0].line.where}: The site cannot train, so “{screen.title}” goes without"
            f" {' and '.join(left_out)}. Give it “site only:” text and cases."
        )
        report([note], b"")
