"""What a page's studies measure: the vectors on show, trained as the run on show was."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vqviz.experiment.cost import Cost
from vqviz.experiment.datasets import Dataset
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Settings
from vqviz.studies.recipes import Recipe, recipe_of
from vqviz.ui import work
from vqviz.ui.state import Slot
from vqviz.wording import words


@dataclass(frozen=True)
class Subject:
    dataset: Dataset
    data_key: Hashable  # equal for equal data, whatever the rules and the training
    recipe: Recipe

    @property
    def size(self) -> int:
        return self.recipe["size"]

    @property
    def key(self) -> Hashable:
        return self.data_key, recipe_key(self.recipe)

    @property
    def about(self) -> str:
        """Names the data and the codebook, for a caption, a saved figure or a CSV file."""
        return about(self.dataset, shape_of(self.dataset), words.counted(self.size, "codeword"))

    def changed(self, **arguments: Any) -> "Subject":
        return replace(self, recipe=self.recipe | arguments)


def subject_of(slot: Slot, experiment: Experiment) -> Subject:
    data, recipe = experiment.dataset, recipe_of(experiment.run)
    if not slot.opened:  # α is for Kim–Kang's rule in a comparison, even while that rule is off
        recipe["alpha"] = slot.settings.rules.alpha
    digest = work.remembered(("vectors", experiment.trained), lambda: _digest(data.vectors))
    return Subject(data, (digest, data.vectors.shape, data.tiling), recipe)


def linked(slot: Slot) -> Settings:
    """For the address. A saved run cannot travel in a link, any more than an upload."""
    return slot.settings.changed(data="upload") if slot.opened else slot.settings


def _digest(array: np.ndarray) -> str:
    return hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()


def recipe_key(recipe: Recipe) -> Hashable:
    return tuple(
        (name, _digest(value) if isinstance(value, np.ndarray) else value)
        for name, value in sorted(recipe.items())
    )


def cost_of(shape: tuple[int, ...], recipe: Recipe, runs: int = 1) -> Cost:
    """Of training on vectors of this shape."""
    count, dimension = shape
    size, iterations = recipe["size"], recipe["max_iterations"]
    return Cost(count, dimension, size, iterations, recipe["method"], runs, recipe["escape"])


def shape_of(data: Dataset) -> str:
    if data.tiling:
        return "{}×{} blocks".format(*data.tiling.block)
    return words.counted(len(data.vectors), "frame" if data.sound else "vector")


def about(data: Dataset, *details: str) -> str:
    """It says so if the data is a smaller copy."""
    return f"{', '.join([data.name, *details])}. {data.reduced}".strip()
