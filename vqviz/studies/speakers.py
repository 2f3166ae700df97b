"""Speaker identification: a codebook for each speaker; the one that fits a recording best wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array, errors_of
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.options import as_vectors
from vqviz.lbg.train import train

Recordings = Mapping[str, Sequence[Array]]  # each speaker's recordings, as cepstra


@dataclass(frozen=True)
class Identification:
    """Each speaker's codebook, and how the test recordings fared."""

    codebooks: dict[str, Array]
    confusion: Array  # test recordings, by [who spoke, who was named]
    own_distortion: float  # of test speech with its speaker's codebook: squared error per frame
    multiplications: int  # spent on training

    def distortions_of(self, cepstra: Array) -> dict[str, float]:
        """A recording's squared error per frame with each speaker's codebook."""
        return {who: _distortion(cepstra, codebook) for who, codebook in self.codebooks.items()}


def _distortion(cepstra: Array, codebook: Array) -> float:
    frames = as_vectors(cepstra)
    return float(errors_of(frames, codebook, nearest(frames, codebook)).mean())


def identify(
    training: Recordings, test: Recordings, size: int, method: str, **options: Any
) -> Identification:
    """`options` are further arguments of `train`."""
    runs = {who: train(np.vstack(training[who]), size, method, **options) for who in training}
    codebooks = {who: as_vectors(run.codebook) for who, run in runs.items()}
    confusion = np.zeros((len(runs), len(runs)), int)
    for row, who in enumerate(runs):
        for recording in test[who]:
            named = np.argmin([_distortion(recording, book) for book in codebooks.values()])
            confusion[row, named] += 1
    own = np.mean([_distortion(np.vstack(test[who]), codebooks[who]) for who in runs])
    spent = sum(p.ops().multiplications for run in runs.values() for p in run.training)
    return Identification(codebooks, confusion, float(own), spent)


def hold_out(recordings: Sequence[Array]) -> tuple[list[Array], list[Array]]:
    """Every third recording is kept for testing. Fewer than three are first cut into nine."""
    if len(recordings) < 3:
        recordings = np.array_split(np.vstack(recordings), 9)
    if min(map(len, recordings)) == 0:
        raise ValueError("That is too little speech to enrol. Say a whole sentence.")
    return [r for k, r in enumerate(recordings) if k % 3 != 2], list(recordings[2::3])
