"""One run as the player's frames, and the steps that lead through them."""

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.player.history import history
from vqviz.player.surfaces import Points, Tree
from vqviz.wording import narration, words

REEL_BYTES = 32 * 2**20  # a longer run keeps evenly spaced passes only
SWITCHED = 128  # a frame's "marks" hold this flag, plus work from 0 to 127


class Reel:
    def __init__(self, run: Run, surface: Points) -> None:
        self.run, self.surface = run, surface
        self.books: list[Tree] = []
        self._book_numbers: dict[int, int] = {}
        self._captions: dict[tuple[int, int | None], str] = {}
        count, size = len(run.vectors) // surface.stride, len(run.codebook)
        per_pass = 3 * count + size * (400 + surface.dimension)
        room = max(REEL_BYTES // per_pass, 4)
        total = len(run.passes)
        self.kept = (
            np.unique(np.linspace(0, total - 1, min(room, total)).round()).astype(int).tolist()
        )

    def tree(self) -> Tree:
        """Call this after making the steps, which collect the books."""
        frames = {index: self._frame(index) for index in self.kept}
        first = next(p for p in self.run.passes if p.size == len(self.run.codebook))
        return {
            "label": words.run_label(self.run),
            "usesTable": self.run.options.rules.tie,
            "frames": [frames.get(index) for index in range(len(self.run.passes))],
            "startBook": self.book(first.codebook),
            "books": self.books,
            "gauges": self._gauges(),
        }

    def book(self, codebook: Array) -> int:
        if id(codebook) not in self._book_numbers:
            self._book_numbers[id(codebook)] = len(self.books)
            self.books.append(self.surface.book(codebook))
        return self._book_numbers[id(codebook)]

    def _frame(self, index: int) -> Tree:
        this, shown = self.run.passes[index], slice(None, None, self.surface.stride)
        assert this.work is not None
        # On a log scale, so that small shares of full search's work can be told apart.
        distances = this.work[shown] / np.float32(self.surface.dimension)
        work = np.rint(
            np.log1p(distances) * ((SWITCHED - 1) / np.log1p(this.size)).astype(np.float32)
        )
        switched = narration.switched(self.run, index)[shown]
        return {
            "title": words.pass_title(this, self.run),
            "book": self.book(this.codebook),
            "parents": this.parents if this.phase == "split" else None,
            "labels": this.labels[shown],
            "marks": work.astype(np.uint8) | switched * np.uint8(SWITCHED),
            "reseeded": [reseed.codeword for reseed in this.update.reseeds] if this.update else [],
            "cells": self.surface.cells(this.codebook),
            "history": history(self.run, index),
        }

    def _gauges(self) -> list[Tree]:
        passes = self.run.passes
        saved, fixed = list(map(words.saved_share, passes)), [int(p.fixed.sum()) for p in passes]
        distortions = [p.distortion for p in passes]
        return [
            {"title": "Distortion", "values": distortions, "log": min(distortions) > 0}
            | {"texts": list(map(words.number, distortions))},
            {"title": "Multiplications saved", "values": saved, "range": [min(0, *saved), 1]}
            | {"texts": list(map(words.percent, saved))},
            {"title": "Fixed codewords", "values": fixed, "range": [0, passes[-1].size]}
            | {"texts": [f"{count} of {p.size}" for count, p in zip(fixed, passes, strict=True)]},
        ]

    def look(self, index: int, phase: str) -> Tree:
        """What is on the stage: which codebook, whose labels, and what coloured the picture."""
        this, previous = self.run.passes[index], self.run.passes[index - 1] if index else None
        updated = this.update if phase in ("centroids", "fixed", "stop") else None
        codebook = self.run.start if phase == "start" else (updated or this).codebook
        partitioned = index if updated or phase == "partition" else index - 1 if index else None
        painted = codebook
        if partitioned != index and previous and previous.update:
            painted = previous.update.codebook
        elif partitioned is None:
            painted = self.run.start
        fixed = this.fixed[: len(codebook)]
        if updated:  # a codeword stops being fixed as it moves, but becomes so only when marked
            fixed = updated.fixed & this.fixed if phase == "centroids" else updated.fixed
        return {
            "frame": index,
            "book": self.book(codebook),
            "painted": self.book(painted),
            "labels": partitioned,
            "updated": bool(updated),
            "fixed": fixed,
            "judged": index if updated else index - 1 if this.prior and phase != "start" else None,
            "caption": self._caption(painted, partitioned),
        }

    def _caption(self, codebook: Array, index: int | None) -> str:
        key = id(codebook), index
        if key not in self._captions:
            labels = None if index is None else self.run.passes[index].labels
            if labels is None and len(codebook) == 1:
                labels = frozen(np.zeros(len(self.run.vectors), np.int16))
            self._captions[key] = self.surface.caption(codebook, labels)
        return self._captions[key]

    def steps(self) -> list[Tree]:
        """The same steps whatever the rules, so that switching one keeps the place."""
        steps = [step(0, "start", "Start", narration.opening(self.run), self.look(0, "start"))]
        for index in self.kept:
            this = self.run.passes[index]
            title = words.pass_title(this, self.run)
            for phase in _phases(this, follows_kept=not index or index - 1 in self.kept):
                sentence = narration.BY_PHASE[phase](self.run, index)
                steps.append(step(index, phase, title, sentence, self.look(index, phase)))
                if phase == "partition":
                    steps[-1]["overview"] = narration.overview(self.run, index)
        return steps


def _phases(p: Pass, follows_kept: bool) -> list[str]:
    before = ["split", "table"] if p.phase == "split" else ["table"]
    after = {"split": ["centroids"], "lbg": ["centroids", "fixed", "stop"], "encode": []}[p.phase]
    return [*(before if follows_kept else []), "partition", *after]


def step(index: int, phase: str, title: str, sentence: str, *looks: Tree) -> Tree:
    return {"pass": index, "phase": phase, "title": title, "sentence": sentence, "looks": looks}
