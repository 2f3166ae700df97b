"""Chen & Hsieh's Tables 1 to 5 and Figures 1 to 3, computed for any image."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record import ledger as events
from vqviz.lbg.record.counting import Ops
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.repeated_tie import Repeats, repeat_tie
from vqviz.lbg.record.run import Run
from vqviz.lbg.starts import distinct
from vqviz.lbg.train import OnPass, train
from vqviz.signals.blocks import image_blocks
from vqviz.studies import published

DELTA, ITERATIONS, SIZE, MOST_REPEATS = 1.0, 18, 256, 5
OPERATIONS = ("Mult.", "Add.", "Comp.")


@dataclass(frozen=True)
class PaperTable:
    title: str
    row_heading: str
    columns: Sequence[str]
    rows: list[tuple[str, Sequence[float], Sequence[float]]]  # a label, ours, the published

    def cells(self) -> dict[str, list[str]]:
        """Column by column, ready to print."""
        cells = {self.row_heading: [label for label, _, _ in self.rows]}
        for k, name in enumerate(self.columns):
            pairs = [(ours[k], theirs[k]) for _, ours, theirs in self.rows]
            cells[name] = [_rounded(ours) for ours, _ in pairs]
            cells[f"{name} published"] = [_rounded(theirs) for _, theirs in pairs]
            cells[f"{name} diff."] = [f"{ours / theirs - 1:+.1%}" for ours, theirs in pairs]
        return cells

    def markdown(self) -> str:
        columns = [[name, *cells] for name, cells in self.cells().items()]
        widths = [max(map(len, column)) for column in columns]
        rows = [
            [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
            for row in zip(*columns, strict=True)
        ]
        rows.insert(1, [":".rjust(width, "-") for width in widths])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _rounded(value: float) -> str:
    return f"{value:.2f}" if value < 1 else f"{value:.1f}"


class Reproduction:
    """4×4 blocks, δ = 1, TIE and PDE, 18 iterations; counted as the paper counts."""

    def __init__(self, image: Array, on_pass: OnPass | None = None) -> None:
        self.vectors, self.on_pass = image_blocks(image), on_pass
        self._runs: dict[int, Run] = {}
        if (different := len(distinct(self.vectors, 513))) <= 512:
            raise ValueError(
                f"The tables go up to 512 codewords, but this image has only {different} "
                "distinct 4×4 blocks. Use a larger photograph."
            )

    def run(self, size: int) -> Run:
        if size not in self._runs:
            recipe = "tie+pde", "split", DELTA, ITERATIONS, 0
            self._runs[size] = train(self.vectors, size, *recipe, on_pass=self.on_pass)
        return self._runs[size]

    def passes(self, size: int, phase: str) -> list[Pass]:
        return [p for p in self.run(size).passes if p.phase == phase]

    def per_vector(self, costs: Iterable[Ops], passes: int = 1) -> Array:
        return np.array(astuple(sum(costs, Ops()))) / len(self.vectors) / passes

    def total(self, size: int, phase: str, counting: str = "paper") -> Array:
        return self.per_vector(p.ops(counting) for p in self.passes(size, phase))

    def mean(self, size: int, counting: str = "paper") -> Array:
        return self.total(size, "lbg", counting) / len(self.passes(size, "lbg"))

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

    def tables(self) -> Iterator[PaperTable]:
        yield from (table() for table in (self.table_1, self.table_2, self.table_3))
        yield from (table() for table in (self.table_4a, self.table_4b, self.table_5))

    def table_1(self) -> PaperTable:
        ours = {p.size: self.per_vector([p.ops("paper")]) for p in self.passes(512, "split")}
        return _by_size(
            "Table 1. One splitting pass, operations per vector", ours, published.TABLE_1
        )

    def table_2(self) -> PaperTable:
        cuts = [
            np.mean([r.cut_by_last for r in passes]) / len(self.vectors) for passes in self.repeats
        ]
        rows = [(str(k), [float(cuts[k - 1])], [cut]) for k, cut in published.TABLE_2.items()]
        title = "Table 2. Codewords cut by each successive TIE, of 255"
        return PaperTable(title, "TIE number", ["Cut"], list(rows))

    def table_3(self) -> PaperTable:
        rows: list[tuple[str, Sequence[float], Sequence[float]]] = []
        for pde, theirs in ((False, published.TABLE_3_TIE), (True, published.TABLE_3_TIE_PDE)):
            for k, passes in enumerate(self.repeats, 1):
                costs = [r.with_pde if pde else r.without_pde for r in passes]
                ours = self.per_vector(costs, len(passes)).tolist()
                rows.append((f"TIE ×{k}" + " and PDE" * pde, ours, theirs[k]))
        full = self.per_vector([self.passes(SIZE, "lbg")[0].full_search_ops()])
        rows.append(("Full search", full.tolist(), published.TABLE_3_FULL))
        title = "Table 3. One LBG iteration at 256 codewords, operations per vector"
        return PaperTable(title, "Method", OPERATIONS, rows)

    def table_4a(self) -> PaperTable:
        ours = {size: self.total(size, "split") for size in published.TABLE_4A}
        return _by_size(
            "Table 4a. All the splitting, operations per vector", ours, published.TABLE_4A
        )

    def table_4b(self) -> PaperTable:
        ours = {size: self.mean(size) for size in published.TABLE_4B}
        return _by_size(
            "Table 4b. One LBG iteration, operations per vector", ours, published.TABLE_4B
        )

    def table_5(self) -> PaperTable:
        split, lbg = self.total(SIZE, "split"), self.total(SIZE, "lbg")
        ours = dict(zip(published.TABLE_5, (split, lbg, split + lbg), strict=True))
        rows = [
            (stage, ours[stage].tolist(), theirs) for stage, theirs in published.TABLE_5.items()
        ]
        title = "Table 5. The whole training of 256 codewords, operations per vector"
        return PaperTable(title, "Stage", OPERATIONS, list(rows))

    def findings(self) -> tuple[list[float], list[float], list[float], float]:
        """One LBG iteration as the paper counts, exactly and by full search; and its sort."""
        first = self.passes(SIZE, "lbg")[0]
        full, table = (
            self.per_vector([ops]) for ops in (first.full_search_ops(), first.table_ops("paper"))
        )
        return self.mean(SIZE).tolist(), self.mean(SIZE, "exact").tolist(), full.tolist(), table[2]

    def curves(self, phase: str) -> dict[str, list[float]]:
        """What Figures 1 to 3 plot, for each splitting pass or each LBG iteration."""
        passes = self.passes(512, "split")[1:] if phase == "split" else self.passes(SIZE, phase)
        survivors = [p.counted()[events.CLOSER : events.CUT_PDE + 1].sum(axis=0) for p in passes]
        return {
            "at": [p.size if phase == "split" else p.iteration for p in passes],
            "cut": [100 * p.fates()["cut_tie"] / len(self.vectors) / (p.size - 1) for p in passes],
            "components": [float(s @ np.arange(len(s)) / max(s.sum(), 1)) for s in survivors],
            "distortion": [p.distortion for p in passes],
        }


def _by_size(
    title: str, ours: dict[int, Array], theirs: dict[int, tuple[float, float, float]]
) -> PaperTable:
    rows = [(str(size), ours[size].tolist(), values) for size, values in theirs.items()]
    return PaperTable(title, "Codewords", OPERATIONS, list(rows))
