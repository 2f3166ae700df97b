"""Seeded 2-D sets, 100 or so units across, in hundredths so that a link can carry them.

numpy never changes RandomState's numbers, so a seed in an old link still gives the same set.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from vqviz.signals.images import photo, read_image

Points = NDArray[np.float64]

TWELVE = (
    *((1, 2), (2, 1), (3, 3), (2, 8), (3, 10), (4, 9)),
    *((9, 2), (10, 4), (11, 3), (10, 9), (12, 10), (14, 11)),
)
# The smallest case where Kim & Kang's rule goes wrong, and the codebook to start it from.
THREE, THREE_START = ((0, 0), (8, 0), (11, 0)), ((4, 0), (16, 0))
CORRELATION = 0.9


def _clusters(rng: RandomState, count: int, shares: list[float], spreads: list[float]) -> Points:
    angles = 2 * np.pi * (np.arange(len(shares) - 1) + rng.random()) / (len(shares) - 1)
    centres = np.vstack([[0, 0], np.column_stack([56 * np.cos(angles), 30 * np.sin(angles)])])
    centres += rng.normal((75, 50), 3, centres.shape)
    cluster = rng.choice(len(shares), count, p=np.divide(shares, sum(shares)))
    return centres[cluster] + rng.normal(size=(count, 2)) * np.take(spreads, cluster)[:, None]


def _blobs(rng: RandomState, count: int) -> Points:
    return _clusters(rng, count, [1] * 7, [7.5] * 7)


def _unequal(rng: RandomState, count: int) -> Points:
    return _clusters(rng, count, [12, 4, 2, 1, 1], [11, 6, 2.5, 5, 1.5])


def _polar(radii: Points, angles: Points) -> Points:
    return 50 + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _ring(rng: RandomState, count: int) -> Points:
    return _polar(rng.normal(38, 3.5, count), rng.uniform(0, 2 * np.pi, count))


def _spiral(rng: RandomState, count: int) -> Points:
    along = np.sqrt(rng.uniform(0.01, 1, count))
    return _polar(46 * along, 4.5 * np.pi * along) + rng.normal(0, 1.6, (count, 2))


@cache
def _all_pixel_pairs() -> Points:
    return read_image(photo("camera")).reshape(-1, 2)


def _pixel_pairs(rng: RandomState, count: int) -> Points:
    """A pixel of the camera photograph and the one to its right: blocks of 1×2."""
    return _all_pixel_pairs()[rng.randint(len(_all_pixel_pairs()), size=count)]


def _correlated(rng: RandomState, count: int, correlation: float = CORRELATION) -> Points:
    x, noise = rng.normal(size=(2, count))
    return 50 + 15 * np.column_stack([x, correlation * x + np.sqrt(1 - correlation**2) * noise])


TOYS: dict[str, tuple[str, Callable[[RandomState, int], Points]]] = {
    "blobs": ("Blobs", _blobs),
    "unequal": ("Unequal blobs", _unequal),
    "ring": ("Ring", _ring),
    "spiral": ("Spiral", _spiral),
    "uniform": ("Uniform", lambda rng, count: rng.uniform(0, 100, (count, 2))),
    "gaussian": ("Gaussian", lambda rng, count: rng.normal(50, 15, (count, 2))),
    "correlated": ("Correlated Gaussian", _correlated),
    "pairs": ("Pairs of pixels", _pixel_pairs),
    "twelve": ("Twelve integer points", lambda rng, count: np.array(TWELVE, float)),
    "three": ("Three points", lambda rng, count: np.array(THREE, float)),
}
INTEGER_TOYS = ("twelve", "three")


def toy(name: str, count: int = 600, seed: int = 0, correlation: float = CORRELATION) -> Points:
    """`correlation`, from −1 to 1, is between x and y of the set "correlated"."""
    rng = np.random.RandomState(seed)
    if name == "correlated":
        points = _correlated(rng, count, correlation)
    else:
        points = TOYS[name][1](rng, count)
    return np.round(points * 100) / 100
