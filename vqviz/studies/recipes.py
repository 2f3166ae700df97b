"""A recipe is the arguments of `train`. A study follows the recipe of the run on show."""

from typing import Any

import numpy as np

from vqviz.lbg.record.run import Run

Recipe = dict[str, Any]
EXACT: Recipe = {"method": "fast", "tie_factor": 4.0}


def recipe_of(run: Run) -> Recipe:
    """The quickest way to this run's codebook."""
    recipe = vars(run.options) | {"size": len(run.codebook)}
    return recipe | EXACT if run.exact else recipe


def is_placed(recipe: Recipe) -> bool:
    return not isinstance(recipe["init"], str)


def resized(recipe: Recipe, size: int, dimension: int) -> Recipe:
    """For another shape of codebook. Placed codewords fit only one, so splitting stands in."""
    if is_placed(recipe) and np.shape(recipe["init"]) != (size, dimension):
        return recipe | {"size": size, "init": "split"}
    return recipe | {"size": size}
