"""What the passes of a run share, in memory that hardly grows with their number.

Late passes move few vectors, so a pass keeps only the labels that changed. Should even those fill
the room that a run has, later passes keep none: an exact pass's labels follow from its codebook.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from vqviz.lbg.distance import Array, frozen
from vqviz.lbg.kernels.fast import nearest
from vqviz.lbg.partition import Before
from vqviz.lbg.rules import Rules

ROOM_PER_VECTOR, LEAST_ROOM = 16, 2**18  # bytes


@dataclass(eq=False)
class Recent:
    """The last few arrays that were rebuilt. Threads may share it: `items` is never altered."""

    items: dict[Hashable, Array] = field(default_factory=dict)

    def keep(self, key: Hashable, array: Array) -> Array:
        self.items = dict([*self.items.items(), (key, frozen(array))][-3:])
        return array


@dataclass(eq=False)
class LabelHistory:
    vectors: Array
    exact: bool  # if not, labels cannot be found again, and every change is kept
    latest: Array = field(init=False)
    room: int = field(init=False)
    codebooks: list[Array] = field(default_factory=list)
    # For each pass that had room: which vectors, and their old label XOR their new one.
    # Applying that once more undoes it, so the list can be walked either way.
    changes: list[tuple[Array | slice, Array]] = field(default_factory=list)
    recent: Recent = field(default_factory=Recent)

    def __post_init__(self) -> None:
        self.latest = np.zeros(len(self.vectors), np.int16)
        self.room = ROOM_PER_VECTOR * len(self.vectors) + LEAST_ROOM
        self.index_type = np.min_scalar_type(len(self.vectors))

    def add(self, codebook: Array, labels: Array, switched: Array) -> None:
        """`switched` holds at least the indices at which the labels differ from the last."""
        if self.room > 0 or not self.exact:
            narrow = np.uint8 if len(codebook) <= 256 else np.int16
            if 3 * len(switched) > len(labels):
                self.changes.append((slice(None), (labels ^ self.latest).astype(narrow)))
                resized = not self.codebooks or len(codebook) > len(self.codebooks[-1])
                self.room -= 0 if resized else labels.nbytes  # there are at most 12 splits
            else:
                flips = (labels[switched] ^ self.latest[switched]).astype(narrow)
                self.changes.append((switched.astype(self.index_type), flips))
                self.room -= len(flips) * (flips.itemsize + self.index_type.itemsize)
        self.codebooks.append(codebook)
        self.latest = labels

    def __getitem__(self, index: int) -> Array:
        known = {**self.recent.items, len(self.codebooks) - 1: self.latest}
        if index in known:
            return known[index]
        if index >= len(self.changes):
            return self.recent.keep(index, nearest(self.vectors, self.codebooks[index]))
        on_the_list = [k for k in known if isinstance(k, int) and k < len(self.changes)]
        closest = min([-1, *on_the_list], key=lambda k: abs(k - index))
        labels = known[closest].copy() if closest >= 0 else np.zeros_like(self.latest)
        for vectors, flips in self.changes[min(index, closest) + 1 : max(index, closest) + 1]:
            labels[vectors] ^= flips
        return self.recent.keep(index, labels)


@dataclass(eq=False)
class History:
    """Passes that explain each other under different rules share this too."""

    vectors: Array
    start: Array
    labels: LabelHistory
    distortions: dict[int, float] = field(default_factory=dict)
    tallies: dict[tuple[int, Rules], Array] = field(default_factory=dict)
    work: Recent = field(default_factory=Recent)

    def before(self, index: int, vectors: Array, chosen: Array | slice | None) -> Before:
        """Where `vectors` stood before a pass: the `chosen` of the run's, or with None, others."""
        if index == 0:
            return Before.measure(vectors, self.start)
        codebook = self.labels.codebooks[index - 1]
        cells = nearest(vectors, codebook) if chosen is None else self.labels[index - 1][chosen]
        return Before.measure(vectors, codebook, cells)
