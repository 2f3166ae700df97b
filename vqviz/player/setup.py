"""What a player offers, from its settings and the place that it opens at."""

from collections.abc import Sequence
from typing import Any

from vqviz.experiment.runs import Experiment
from vqviz.lbg.rules import RULE_NAMES, RULES
from vqviz.player.contract import Place, Setup

SWITCHES = [name for name in RULE_NAMES if RULES[name].exact]


def setup_of(
    experiment: Experiment,
    place: Place,
    lesson: bool = False,
    question: dict[str, Any] | None = None,
    tools: Sequence[str] = (),
) -> Setup:
    """A lesson offers only the switches that its address names."""
    return Setup(
        rules=[experiment.method_of(which) for which in range(len(experiment.runs))],
        switches=list(place.get("switches", () if lesson else SWITCHES)),
        instant=experiment.switchable,
        escape=experiment.run.options.escape,
        tools=list(tools),
        lesson=lesson,
        empty=False,
        question=question,
    )
