"""A data set with its run, and perhaps a second run to play in lockstep."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.settings import Settings
from vqviz.lbg.distance import Array
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import STARTS
from vqviz.lbg.train import OnPass, train

AFTER_UPDATE = ("centroids", "fixed", "stop")  # the phases that show a pass's new codebook


@dataclass(frozen=True, eq=False)
class Experiment:
    dataset: Dataset
    runs: tuple[Run, ...]
    key: str = ""  # equal for equal experiments: for caching what is made from one

    @property
    def run(self) -> Run:
        """Its passes' codebooks and labels are those on show. For counts, use `counted`."""
        return self.runs[0]

    def codebook_at(self, place: Mapping[str, Any]) -> Array:
        """The codebook on screen at a place of the player; with no place, the final one."""
        phase, passes = place.get("phase", "partition"), self.run.passes
        this = passes[min(place.get("pass", len(passes)), len(passes) - 1)]
        if phase == "start":
            return self.run.start
        return this.update.codebook if this.update and phase in AFTER_UPDATE else this.codebook

    def counted(self, which: int = 0) -> Run:
        """A run with every pass counted under the rules on show."""
        return self.runs[which]


def run_experiment(
    settings: Settings, dataset: Dataset, on_pass: OnPass | None = None
) -> Experiment:
    arguments = settings.training.arguments(dataset.vectors.shape[1]) | settings.rules.arguments()
    runs = [train(dataset.vectors, **arguments, on_pass=on_pass)]
    if settings.versus and settings.data.source == "points":
        if settings.versus in STARTS:
            arguments |= {"init": settings.versus, "size": runs[0].options.size}
        else:
            arguments |= {"method": settings.versus, "tie_factor": 4.0}
        runs.append(train(dataset.vectors, **arguments, on_pass=on_pass))
    key = repr((settings.data.key, settings.training, settings.rules, settings.versus))
    return Experiment(dataset, tuple(runs), key)
