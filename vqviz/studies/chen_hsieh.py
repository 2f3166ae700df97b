"""Chen & Hsieh's Tables 1 to 5 and Figures 1 to 3, computed for any image."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.counting import Ops
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.repeated_tie import Repeats, repeat_tie
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import distinct
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import image_blocks
from vqviz.studies import published
from vqviz.studies.report import Column, Report

DELTA, ITERATIONS, SIZE, LARGEST_SIZE, MOST_REPEATS = 1.0, 18, 256, 512, 5
OPERATIONS = ("Mult.", "Add.", "Comp.")
# The mean grey levels of the sixteen squares of their image, in reading order.
LENA_PATTERN = (124, 138, 145, 115, 118, 118, 160, 128, 108, 94, 117, 160, 99, 87, 153, 121)


class Row(NamedTuple):
    label: int | str
    ours: Sequence[float]
    published: Sequence[float]


@dataclass(frozen=True)
class PaperTable:
    title: str
    row_heading: str
    columns: Sequence[str]
    rows: list[Row]
    form: str = ".1f"

    def report(self, same_image: bool, about: str = "") -> Report:
        """Differences are given only on the paper's own image, where they mean something."""
        columns = [Column(self.row_heading, [row.label for row in self.rows])]
        for k, name in enumerate(self.columns):
            ours = np.array([row.ours[k] for row in self.rows])
            theirs = np.array([row.published[k] for row in self.rows])
            columns.append(Column(f"{name} ours", ours.tolist(), self.form))
            columns.append(Column(f"{name} published", theirs.tolist(), self.form))
            if same_image:
                percents = 100 * (ours / theirs - 1)
                columns.append(Column(f"{name} diff. (%)", percents.tolist(), "+z.1f"))
        return Report(self.title, columns, about)


class Findings(NamedTuple):
    """One LBG iteration's multiplications, additions and comparisons per vector."""

    as_paper: list[float]
    exact: list[float]
    full_search: list[float]
    table_as_paper: list[float]


def is_their_image(image: Array) -> bool:
    """Copies of Lena differ in their grey levels, so only its coarse pattern is compared."""
    if image.shape != (512, 512):
        return False
    means = image.reshape(4, 128, 4, 128).mean(axis=(1, 3)).ravel()
    return bool(np.ptp(means) and np.corrcoef(means, LENA_PATTERN)[0, 1] > 0.99)


class Reproduction:
    """4×4 blocks, δ = 1, TIE and PDE, 18 iterations; counted as the paper counts."""

    def __init__(self, image: Array, on_pass: OnPass | None = None) -> None:
        self.vectors, self.on_pass = image_blocks(image), on_pass
        self.same_image = is_their_image(image)
        self._runs: dict[int, Run] = {}
        if len(distinct(self.vectors, LARGEST_SIZE + 1)) <= LARGEST_SIZE:
            raise ValueError(
                f"The tables go up to {LARGEST_SIZE} codewords, and need more distinct 4×4 blocks"
                " than that. Use a larger photograph."
            )

    def run(self, size: int) -> Run:
        if size not in self._runs:
            recipe = "tie+pde", "split", DELTA, ITERATIONS, 0
            self._runs[size] = train(self.vectors, size, *recipe, on_pass=self.on_pass)
        return self._runs[size]

    def passes(self, size: int, phase: str) -> list[Pass]:
        return [p for p in self.run(size).passes if p.phase == phase]

    def per_vector(self, costs: Iterable[Ops], passes: int = 1) -> list[float]:
        return [count / len(self.vectors) / passes for count in astuple(sum(costs, Ops()))]

    def total(self, size: int, *phases: str) -> list[float]:
        return self.per_vector(p.ops("paper") for p in self.run(size).passes if p.phase in phases)

    def mean(self, size: int, counting: str = "paper") -> list[float]:
        passes = self.passes(size, "lbg")
        return self.per_vector((p.ops(counting) for p in passes), len(passes))

    @cached_property
    def repeats(self) -> list[tuple[Repeats, ...]]:
        """For TIE applied 1 to 5 times, every LBG pass."""
        run, by_pass = self.run(SIZE), []
        for index, p in enumerate(run.passes):
            if p.phase == "lbg":
                by_pass.append(repeat_tie(run, index, MOST_REPEATS))
                if self.on_pass:
                    self.on_pass(p)
        return list(zip(*by_pass, strict=True))

    def tables(self) -> Iterator[Report]:
        makers = (self.table_1, self.table_2, self.table_3, self.table_4a, self.table_4b)
        return (make().report(self.same_image) for make in (*makers, self.table_5))

    def table_1(self) -> PaperTable:
        ours = {p.size: [p.ops("paper")] for p in self.passes(LARGEST_SIZE, "split")}
        rows = [Row(n, self.per_vector(ours[n]), theirs) for n, theirs in published.TABLE_1.items()]
        title = "Table 1. One splitting pass, operations per vector"
        return PaperTable(title, "Codewords", OPERATIONS, rows)

    def table_2(self) -> PaperTable:
        cuts = [np.mean([r.cut_by_last for r in passes]) for passes in self.repeats]
        rows = [
            Row(k, [float(cuts[k - 1]) / len(self.vectors)], [theirs])
            for k, theirs in published.TABLE_2.items()
        ]
        title = "Table 2. Codewords cut by each successive TIE, of 255"
        return PaperTable(title, "TIE number", ["Cut"], rows, ".2f")

    def table_3(self) -> PaperTable:
        alone, with_pde = [], []
        for k, passes in enumerate(self.repeats, 1):
            ours = self.per_vector([r.without_pde for r in passes], len(passes))
            alone.append(Row(f"TIE ×{k}", ours, published.TABLE_3_TIE[k]))
            ours = self.per_vector([r.with_pde for r in passes], len(passes))
            with_pde.append(Row(f"TIE ×{k} and PDE", ours, published.TABLE_3_TIE_PDE[k]))
        full = Row("Full search", self.findings().full_search, published.TABLE_3_FULL)
        title = "Table 3. One LBG iteration at 256 codewords, operations per vector"
        return PaperTable(title, "Method", OPERATIONS, [*alone, *with_pde, full])

    def table_4a(self) -> PaperTable:
        rows = [Row(n, self.total(n, "split"), theirs) for n, theirs in published.TABLE_4A.items()]
        title = "Table 4a. All the splitting, operations per vector"
        return PaperTable(title, "Codewords", OPERATIONS, rows)

    def table_4b(self) -> PaperTable:
        rows = [Row(size, self.mean(size), theirs) for size, theirs in published.TABLE_4B.items()]
        title = "Table 4b. One LBG iteration, operations per vector"
        return PaperTable(title, "Codewords", OPERATIONS, rows)

    def table_5(self) -> PaperTable:
        ours = self.total(SIZE, "split"), self.total(SIZE, "lbg"), self.total(SIZE, "split", "lbg")
        rows = [
            Row(stage, counts, theirs)
            for counts, (stage, theirs) in zip(ours, published.TABLE_5.items(), strict=True)
        ]
        title = "Table 5. The whole training of 256 codewords, operations per vector"
        return PaperTable(title, "Stage", OPERATIONS, rows)

    def findings(self) -> Findings:
        first = self.passes(SIZE, "lbg")[0]
        full, table = first.full_search_ops(), first.table_ops("paper")
        return Findings(
            self.mean(SIZE),
            self.mean(SIZE, "exact"),
            self.per_vector([full]),
            self.per_vector([table]),
        )

    def curves(self, phase: str) -> dict[str, list[float]]:
        """What Figures 1 to 3 plot, for each splitting pass or each LBG iteration."""
        splitting = phase == "split"
        passes = self.passes(LARGEST_SIZE, phase)[1:] if splitting else self.passes(SIZE, phase)
        stops = [p.stops() for p in passes]
        return {
            "at": [p.size if splitting else p.iteration for p in passes],
            "cut": [100 * p.fates()["cut_tie"] / len(self.vectors) / (p.size - 1) for p in passes],
            "components": [float(s @ np.arange(len(s)) / max(s.sum(), 1)) for s in stops],
            "distortion": [p.distortion for p in passes],
        }
