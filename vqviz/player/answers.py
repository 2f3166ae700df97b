"""What the player asks about one pass under some rules. All of it comes from the record."""

import numpy as np

from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.passes import Pass
from vqviz.player import searches
from vqviz.player.contract import Answer, Cost, Credit, Fates, Question, Work
from vqviz.player.displays import stride_of
from vqviz.wording import savings, words

MOST_LINES, MOST_LINE_DECISIONS, MOST_GRID_DECISIONS = 20_000, 1_500_000, 9_000_000
MOST_CREDIT_WORK = 500_000_000  # credit may take a full search, and nobody has asked for one


def answer(experiment: Experiment, question: Question) -> Answer:
    this = experiment.pass_under(question["run"], question["pass"], question["rules"])
    stride, sound = stride_of(experiment.dataset), bool(experiment.dataset.sound)
    match question["kind"]:
        case "cost":
            return cost(this)
        case "credit":
            return credit(this)
        case "work":
            return work(this, stride)
        case "lines":
            return lines(this, stride)
        case "grid":
            return grid(this, stride)
        case "search":
            return searches.of_vectors(this, question["vector"], 1, stride, sound)
        case "probe":
            return searches.of_probe(this, question["probe"])
    raise ValueError(f"The player cannot ask for {question['kind']!r}.")


def name_of(question: Question) -> str:
    """As nameOf in web/answers.js, but for a probe: a stored page holds only one."""
    parts = (
        question["kind"],
        question["run"],
        question["rules"],
        question["pass"],
        question.get("vector"),
    )
    return "/".join(str(part) for part in parts if part is not None)


def cost(this: Pass) -> Cost:
    possible, multiplications = len(this.vectors) * this.size, this.ops().multiplications
    return Cost(
        label=words.method_label(this.rules.method, this.rules.tie_factor),
        distances=this.distances,
        possible=possible,
        counter=f"{this.distances:,} of {words.counted(possible, 'distance')}",
        multiplications=multiplications,
        fullMultiplications=this.full_search_ops().multiplications,
        overhead=multiplications - this.search_ops().multiplications,
        table=this.rules.needs_table,
        saving=savings.saving(this),
        sentences=savings.under_rules(this),
    )


def credit(this: Pass) -> Credit:
    if this.full_search_ops().multiplications > MOST_CREDIT_WORK:
        return {}
    alone = len(this.rules.names) == 1
    return {name: savings.credit(saving, alone) for name, saving in this.added().items()}


def work(this: Pass, stride: int) -> Work:
    sums = np.add.reduceat(this.work.astype(np.uint32), np.arange(0, len(this.vectors), stride))
    return Work(work=sums.astype(np.min_scalar_type(sums.max())))


def lines(this: Pass, stride: int) -> Fates:
    decisions = len(this.vectors) * this.size
    every = max(this.distances / MOST_LINES, decisions / MOST_LINE_DECISIONS)
    return _fates(this, stride, every, by_cell=False)


def grid(this: Pass, stride: int) -> Fates:
    return _fates(this, stride, len(this.vectors) * this.size / MOST_GRID_DECISIONS, by_cell=True)


def _fates(this: Pass, stride: int, at_least_every: float, by_cell: bool) -> Fates:
    every = max(int(np.ceil(at_least_every / stride)), 1) * stride
    indices = np.arange(0, len(this.vectors), every)
    if by_cell:
        indices = indices[np.argsort(this.labels[indices], kind="stable")]
    return Fates(vectors=indices // stride, fates=this.fate_grid(indices), every=every)
