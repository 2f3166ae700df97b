"""One run as the player shows it: its passes, its codebooks, and the steps through them."""

import numpy as np

from vqviz.experiment.runs import AFTER_UPDATE
from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.player.contract import Codebook, Moment, PassShown, RunShown, Step
from vqviz.player.displays import Points
from vqviz.player.history import history
from vqviz.wording import narration, words

MOST_BYTES = 32 * 2**20  # a longer run keeps evenly spaced passes only


class Timeline:
    def __init__(self, run: Run, display: Points) -> None:
        self.run, self.display = run, display
        self.codebooks: list[Codebook] = []
        self._numbers: dict[int, int] = {}
        self._captions: dict[tuple[int, int | None], str] = {}
        count, size, total = len(run.vectors) // display.stride, len(run.codebook), len(run.passes)
        room = max(MOST_BYTES // (3 * count + size * (400 + display.dimension)), 4)
        spread = np.linspace(0, total - 1, min(room, total))
        self.kept: list[int] = np.unique(spread.round()).astype(int).tolist()
        self.passes = {index: self._pass(index) for index in self.kept}

    def shown(self, label: str) -> RunShown:
        """Call this after making the steps, which add to the codebooks."""
        return RunShown(
            label=label,
            passes=[self.passes.get(index) for index in range(len(self.run.passes))],
            codebooks=self.codebooks,
            distortions=self._distortions(),
        )

    def _distortions(self) -> Array:
        """A pass that is left out lies on the line between its neighbours."""
        known = [self.run.passes[index].distortion for index in self.kept]
        return np.interp(np.arange(len(self.run.passes)), self.kept, known)

    def _number(self, codewords: Array) -> int:
        if id(codewords) not in self._numbers:
            self._numbers[id(codewords)] = len(self.codebooks)
            self.codebooks.append(self.display.codebook(codewords))
        return self._numbers[id(codewords)]

    def _pass(self, index: int) -> PassShown:
        this, drawn = self.run.passes[index], slice(None, None, self.display.stride)
        switched = narration.switched(self.run, index)
        return PassShown(
            title=words.pass_title(this, self.run),
            codebook=self._number(this.codebook),
            parents=this.parents if this.phase == "split" else None,
            jumps=[jump.codeword for jump in this.escape.jumps] if this.escape else [],
            labels=this.labels[drawn],
            switched=switched[drawn],
            reseeded=[reseed.codeword for reseed in this.update.reseeds] if this.update else [],
            cells=self.display.cells(this.codebook),
            history=history(self.run, index, switched),
            distortion=words.number(this.distortion),
            rivalled=None,
        )

    def moment(self, index: int, phase: str) -> Moment:
        """What is on show: which codebook, whose labels, and what colours the picture."""
        this = self.run.passes[index]
        update = this.update if phase in AFTER_UPDATE else None
        codewords = self.run.start if phase == "start" else (update or this).codebook
        partition: int | None = index
        painted, fixed, judged = codewords, this.fixed[: len(codewords)], None
        if this.prior and phase != "start":
            judged = index - 1
        if update:  # a codeword stops being fixed as it moves, but becomes so only when marked
            fixed, judged = (
                update.fixed & this.fixed if phase == "centroids" else update.fixed,
                index,
            )
        elif phase != "partition" and index:
            previous = self.run.passes[index - 1]
            partition, painted = index - 1, (previous.update or previous).codebook
        elif phase != "partition":
            partition, painted = None, self.run.start
        return {
            "pass": index,
            "partition": partition,
            "judged": judged,
            "codebook": self._number(codewords),
            "painted": self._number(painted),
            "fixed": fixed,
            "caption": self._caption(painted, partition),
        }

    def _caption(self, codewords: Array, index: int | None) -> str:
        key = id(codewords), index
        if key not in self._captions:
            labels = None if index is None else self.run.passes[index].labels
            if labels is None and len(codewords) == 1:
                labels = frozen(np.zeros(len(self.run.vectors), np.int16))
            self._captions[key] = self.display.caption(codewords, labels)
        return self._captions[key]

    def steps(self) -> list[Step]:
        """The same steps whatever the rules, so that switching one keeps the place."""
        run, noun = self.run, self.display.noun
        steps = [step(0, "start", "Start", narration.opening(run, noun), self.moment(0, "start"))]
        for index, shown in self.passes.items():
            facts = narration.Partition(
                noun, int(shown["history"]["gained"].sum()), shown["history"]["count"]
            )
            for phase in _phases(run.passes[index], not index or index - 1 in self.passes):
                title = "Escape" if phase == "escape" else shown["title"]
                sentence = narration.sentence(phase, run, index, facts)
                steps.append(step(index, phase, title, sentence, self.moment(index, phase)))
                if phase == "partition":
                    steps[-1]["summary"] = narration.summary(run, index, facts)
                if phase == "partition" and (noun != "vector" or index == len(run.passes) - 1):
                    steps[-1]["plain"] = narration.plainly(run.passes[index], noun)
        return steps


def _phases(this: Pass, follows_one_shown: bool) -> list[str]:
    before = ["table"]
    if this.phase == "split" or this.escape:
        before.insert(0, "escape" if this.escape else "split")
    after = {"split": ["centroids"], "lbg": list(AFTER_UPDATE), "encode": []}[this.phase]
    return [*(before if follows_one_shown else []), "partition", *after]


def step(index: int, phase: str, title: str, sentence: str, *moments: Moment) -> Step:
    return {
        "pass": index,
        "phase": phase,
        "title": title,
        "sentence": sentence,
        "moments": list(moments),
    }
