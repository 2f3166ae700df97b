"""Methods, data and checks that the tests of lbg share."""

from itertools import product

import numpy as np

from vqviz.lbg.starts import STARTS

RULE_SETS = [
    "+".join(filter(None, rules)) or "full"
    for rules in product(("", "tie"), ("", "pde"), ("", "fixed", "kim-kang"))
]
EXACT = [method for method in RULE_SETS if "kim-kang" not in method] + ["fast"]


def cloud(count, dimension=2, seed=0):
    return np.random.RandomState(seed).normal(size=(count, dimension))


def awkward(seed):
    """Data of a kind that breaks pruned searches, with a size and a start."""
    rng = np.random.RandomState(seed)
    shape = rng.randint(60, 700), rng.choice([1, 2, 3, 5, 16, 19, 40])
    kinds = (
        lambda: rng.randint(0, 4, shape).astype(float),  # full of ties
        lambda: rng.randint(0, 7, shape) * 0.1,  # ties but for rounding
        lambda: rng.normal(size=shape) ** 7,
        lambda: rng.normal(size=shape) + 1e8,
        lambda: rng.normal(size=shape) * 1e-9,
        lambda: rng.normal(size=shape) * 1e-4 + rng.randint(0, 2, (shape[0], 1)) * 1e5,
        lambda: rng.normal(size=shape) * 10.0 ** rng.randint(-40, 40, (shape[0], 1)),
    )
    return kinds[seed % 7](), rng.randint(2, 60), list(STARTS)[seed % 5]


def assert_same_passes(run, other):
    assert [p.phase for p in run.passes] == [p.phase for p in other.passes]
    for ours, theirs in zip(run.passes, other.passes, strict=True):
        assert np.array_equal(ours.labels, theirs.labels)
        assert np.array_equal(ours.codebook, theirs.codebook)
        assert ours.distortion == theirs.distortion
