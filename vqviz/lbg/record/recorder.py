"""Turns the partitions and updates of the training loop into the passes of a Run."""

from collections.abc import Callable

from vqviz.lbg.distance import Array
from vqviz.lbg.options import Options
from vqviz.lbg.partition import Partition
from vqviz.lbg.record.labels import LabelHistory
from vqviz.lbg.record.passes import History, Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.steps import Update


class Recorder:
    def __init__(
        self,
        vectors: Array,
        options: Options,
        start: Array,
        on_pass: Callable[[Pass], object] | None,
    ) -> None:
        self.options, self.on_pass = options, on_pass
        self.history = History(vectors, start, LabelHistory(vectors, options.rules.exact))
        self.passes: list[Pass] = []

    def add(
        self, phase: str, iteration: int, partition: Partition, update: Update | None = None
    ) -> None:
        history, index = self.history, len(self.passes)
        history.labels.add(partition.codebook.codewords, partition.labels, partition.switched)
        if partition.tally is not None:
            history.tallies[index, partition.rules] = partition.tally
        if partition.known_errors is not None:
            history.distortions[index] = partition.distortion
        prior = self.passes[-1].update if index and phase != "split" else None
        this = Pass(
            history, index, phase, iteration, *partition.codebook, partition.rules, prior, update
        )
        self.passes.append(this)
        if self.on_pass:
            self.on_pass(this)

    def finish(self, delta: float | None, reason: str) -> Run:
        history, distortion = self.history, self.passes[-1].distortion
        return Run(
            history.vectors, self.options, history.start, delta, self.passes, reason, distortion
        )
