"""The parts that open under a player. Each is a function of a slot and its experiment."""

from collections.abc import Callable
from importlib import import_module

from vqviz.experiment.runs import Experiment
from vqviz.ui.state import Slot


def part(module: str, function: str = "show") -> Callable[[Slot, Experiment], None]:
    """It is imported only when it is opened, so that Plotly and pandas do not delay the player."""

    def show(slot: Slot, experiment: Experiment) -> None:
        getattr(import_module(f"{__name__}.{module}"), function)(slot, experiment)

    return show
