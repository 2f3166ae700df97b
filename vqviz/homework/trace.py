"""One LBG iteration, small enough to do by hand in integers and halves, and its key."""

import random
from dataclasses import astuple, dataclass
from itertools import combinations

import numpy as np

from vqviz.lbg.record.counting import Ops
from vqviz.lbg.record.replay import Decision
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import train

NAMES, SIZE, SPAN = "abcdefgh", 4, 13
OPERATIONS = ("mult", "add", "comp")
OUTCOMES = {"cut_pde": " after x, cut", "closer": ", closer", "farther": ", not closer"}


@dataclass(frozen=True)
class Trace:
    """The second pass of a run, in which every vector has a cell to start from."""

    vectors: dict[str, tuple[float, float]]
    cells: dict[str, int]
    codewords: list[tuple[float, float]]
    key: dict[str, str]  # for each box on the sheet, what a student should type
    sums: dict[str, str]  # each vector's working


def draw_trace(rng: random.Random) -> Trace:
    """Draws problems until one is in halves, with both cuts and both kinds of codeword."""
    while True:
        places = rng.sample(range(SPAN**2), len(NAMES))
        points = np.array([divmod(place, SPAN) for place in places])
        run = train(points, method="tie+pde", init=points[:SIZE], max_iterations=2, tolerance=0)
        if len(run.passes) < 3 or not (update := run.passes[1].update) or update.reseeds:
            continue
        this = run.passes[1]
        halves = not (np.array([this.codebook, update.codebook]) % 0.5).any()
        cuts = this.fates()["cut_tie"] and this.fates()["cut_pde"]
        if halves and cuts and 0 < update.unchanged.sum() < SIZE:
            return _worked(run)


def _worked(run: Run) -> Trace:
    this = run.passes[1]
    assert this.update
    searches = {name: run.decisions(1, i) for i, name in enumerate(NAMES)}
    key = {
        f"spacing-{j}-{k}": f"{((this.codebook[j] - this.codebook[k]) ** 2).sum():g}"
        for j, k in combinations(range(SIZE), 2)
    }
    for (name, decisions), label in zip(searches.items(), this.labels, strict=True):
        key[f"own-{name}"] = f"{decisions[0].value:g}"
        key[f"threshold-{name}"] = f"{4 * decisions[0].value:g}"
        key[f"survivors-{name}"] = listed([d.codeword for d in decisions if d.fate in OUTCOMES])
        key[f"cut-{name}"] = listed([d.codeword for d in decisions if d.fate == "cut_pde"])
        key[f"cell-{name}"] = str(label)
        key[f"work-{name}"] = str(sum(d.components for d in decisions))
    for k, (x, y) in enumerate(this.update.codebook):
        key[f"x-{k}"], key[f"y-{k}"] = f"{x:g}", f"{y:g}"
        key[f"fixed-{k}"] = "yes" if this.update.unchanged[k] else "no"
    costs = {"searches": this.search_ops(), "table": this.table_ops("paper")}
    costs |= {"together": sum(costs.values(), Ops()), "full": this.full_search_ops()}
    for row, ops in costs.items():
        key |= {f"{row}-{op}": str(n) for op, n in zip(OPERATIONS, astuple(ops), strict=True)}
    return Trace(
        vectors={name: (x, y) for name, (x, y) in zip(NAMES, run.vectors.tolist(), strict=True)},
        cells={name: decisions[0].codeword for name, decisions in searches.items()},
        codewords=[(x, y) for x, y in this.codebook.tolist()],
        key=key,
        sums={name: _sums(decisions) for name, decisions in searches.items()},
    )


def listed(codewords: list[int]) -> str:
    return ", ".join(map(str, sorted(codewords))) or "none"


def _sums(decisions: list[Decision]) -> str:
    survivors = (d for d in decisions if d.fate in OUTCOMES)
    return "; ".join(f"to {d.codeword}: {d.value:g}{OUTCOMES[d.fate]}" for d in survivors)
