"""A data set with its run, and perhaps a second run to play in lockstep."""

from dataclasses import dataclass

from vqviz.lbg.run import Run
from vqviz.lbg.starts import STARTS
from vqviz.lbg.train import OnPass, train
from vqviz.views.datasets import Dataset
from vqviz.views.settings import Settings


@dataclass(frozen=True, eq=False)
class Scene:
    dataset: Dataset
    runs: tuple[Run, ...]

    @property
    def run(self) -> Run:
        return self.runs[0]


def stage(settings: Settings, dataset: Dataset, on_pass: OnPass | None = None) -> Scene:
    recipe = settings.recipe(dataset.vectors.shape[1])
    runs = [train(dataset.vectors, **recipe, on_pass=on_pass)]
    if settings.versus and settings.source == "points":
        if settings.versus in STARTS:
            recipe |= {"init": settings.versus, "size": runs[0].options.size}
        else:
            recipe |= {"method": settings.versus, "tie_factor": 4.0}
        runs.append(train(dataset.vectors, **recipe, on_pass=on_pass))
    return Scene(dataset, tuple(runs))
