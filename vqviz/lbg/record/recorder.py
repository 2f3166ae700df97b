"""Turns the partitions and updates of the training loop into the passes of a Run."""

from collections.abc import Callable, Iterable

from vqviz.lbg.distance import Array
from vqviz.lbg.jumps import Escape, Jump
from vqviz.lbg.options import Options
from vqviz.lbg.record.history import History, LabelHistory
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.steps import Done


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

    def add(self, done: Done, escape: Escape | None = None) -> None:
        phase, iteration, partition, update = done
        history, index = self.history, len(self.passes)
        history.labels.add(partition.codebook.codewords, partition.labels, partition.switched)
        if partition.tally is not None:
            history.tallies[index, partition.rules] = partition.tally
        if partition.known_errors is not None:
            history.distortions[index] = partition.distortion
        prior = self.passes[-1].update if index and phase != "split" and not escape else None
        given = *partition.codebook, partition.rules, prior
        self.passes.append(Pass(history, index, phase, iteration, *given, update, escape))
        if self.on_pass:
            self.on_pass(self.passes[-1])

    def add_all(self, passes: Iterable[Done]) -> None:
        for done in passes:
            self.add(done)

    def add_round(self, jumps: tuple[Jump, ...], passes: Iterable[Done]) -> None:
        """The passes that follow some jumps. Their iterations are numbered on from the last."""
        last = self.passes[-1]
        so_far = last.iteration - 1 if last.phase == "encode" else last.iteration
        escape = Escape(jumps, before=last.distortion, after=last.distortion)
        for done in passes:
            opening = escape if done.iteration == 1 else None
            self.add(done._replace(iteration=so_far + done.iteration), opening)
        escape.after = self.passes[-1].distortion

    def why_it_stopped(self, any_empty: bool) -> str:
        update = self.passes[-1].update or self.passes[-1].prior
        stop = update.stop if update else None
        return stop.reason if stop and stop.settled and not any_empty else "max_iterations"

    def finish(self, delta: float | None, reason: str) -> Run:
        history, distortion = self.history, self.passes[-1].distortion
        return Run(
            history.vectors, self.options, history.start, delta, self.passes, reason, distortion
        )
