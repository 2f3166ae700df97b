"""Speaker identification: a codebook for each speaker; the one that fits a recording best wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vqviz.lbg.distance import Array, errors_of
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.train import OnPass, train

Recordings = Mapping[str, Sequence[Array]]  # each speaker's recordings, as cepstra


@dataclass(frozen=True)
class Identification:
    """Both matrices are [who spoke, whose codebook]."""

    speakers: list[str]
    confusion: Array  # test recordings
    distortions: Array  # mean distortion per frame
    multiplications: int  # spent on training

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion) / self.confusion.sum())


def identify(
    training: Recordings, test: Recordings, size: int, method: str, on_pass: OnPass | None = None
) -> Identification:
    speakers = list(training)
    runs = [train(np.vstack(training[who]), size, method, on_pass=on_pass) for who in speakers]
    codebooks = [as_vectors(run.codebook) for run in runs]
    confusion, distortions = np.zeros((len(speakers),) * 2, int), np.zeros((len(speakers),) * 2)
    for row, who in enumerate(speakers):
        frames = as_vectors(np.vstack(test[who]))
        errors = np.array([errors_of(frames, book, nearest(frames, book)) for book in codebooks])
        firsts = np.cumsum([0, *map(len, test[who])])[:-1]
        winners = np.add.reduceat(errors, firsts, axis=1).argmin(axis=0)
        confusion[row] = np.bincount(winners, minlength=len(speakers))
        distortions[row] = errors.mean(axis=1)
    spent = sum(p.ops().multiplications for run in runs for p in run.training)
    return Identification(speakers, confusion, distortions, spent)


def hold_out(recordings: Sequence[Array]) -> tuple[list[Array], list[Array]]:
    """Every third recording is kept for testing. Fewer than three are first cut into nine."""
    if len(recordings) < 3:
        recordings = np.array_split(np.vstack(recordings), 9)
    if min(map(len, recordings)) == 0:
        raise ValueError("That is too little speech to enrol. Say a whole sentence.")
    return [r for k, r in enumerate(recordings) if k % 3 != 2], list(recordings[2::3])
