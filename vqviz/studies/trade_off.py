"""Work against quality: LBG's codebook under each search, and its rivals of the same size."""

from typing import NamedTuple

import numpy as np

from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.lbg.train import train
from vqviz.studies import rivals


class Cost(NamedTuple):
    multiplications: float  # for one vector in one pass, with its share of any table
    distortion: float


def trade_off(run: Run) -> dict[str, Cost]:
    """Pruning is counted twice: it gains most from a vector's last cell, which a new one lacks."""
    vectors, size = run.vectors, len(run.codebook)
    if not run.exact:
        run = train(vectors, size, "fast")
    iterations = [p for p in run.training if p.phase == "lbg" and p.size == size] or run.passes
    in_training = np.mean([p.explain(DEFAULT_METHOD).ops().multiplications for p in iterations])
    afresh = train(vectors, method="tie+pde", init=run.codebook, max_iterations=0).passes[0]
    tree, two_stage = rivals.tree(vectors, size), rivals.two_stage(vectors, size)
    return {
        "full": Cost(run.codebook.size, run.distortion),
        "encoding": Cost(afresh.ops().multiplications / len(vectors), run.distortion),
        "training": Cost(float(in_training) / len(vectors), run.distortion),
        "tree": Cost(tree.multiplications, tree.distortion),
        "two-stage": Cost(two_stage.multiplications, two_stage.distortion),
    }
