"""Everything that decides what a page shows: its data, its training and its rules."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.rules import DEFAULT_METHOD, parse_method
from vqviz.signals.audio import SPEAKERS
from vqviz.signals.images import PHOTOS
from vqviz.signals.toys import CORRELATION, THREE_START, TOYS

MAX_COUNT, MAX_ITERATIONS, MAX_SEED = 20_000, 1000, 10**9
BLOCKS = (*(f"{r}x{c}" for r in range(1, 9) for c in range(1, 9)), "16x1", "1x16")
RIVAL_NAMES = ("scalar", "tree")
DATA = {
    "points": (*TOYS, "drawn", "upload"),
    "image": (*PHOTOS, "upload"),
    "speech": ("all", *SPEAKERS, "upload"),
}


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False, compare=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "digest", hashlib.sha256(self.content).hexdigest())


@dataclass(frozen=True)
class Data:
    """What makes the vectors."""

    source: str = "points"  # a key of DATA
    name: str = "blobs"
    count: int = 600
    seed: int = 0
    correlation: float = CORRELATION
    block: str = "4x4"
    colour: bool = False
    which: int = 0  # the uploaded image, or the recording, that is shown
    whole: bool = False  # do not work on a smaller copy
    points: tuple[float, ...] = ()  # x, y, x, y, … for the name "drawn"
    # These never travel in a link.
    uploads: tuple[Upload, ...] = ()
    columns: tuple[str, ...] = ()
    standardise: bool = False

    @cached_property
    def key(self) -> str:
        """Equal for equal vectors: a drawing or upload that is not in use makes no difference."""
        used = self if self.name == "drawn" else replace(self, points=())
        if self.name != "upload":
            used = replace(used, uploads=(), columns=(), standardise=False, whole=False)
        return hashlib.sha256(repr(used).encode()).hexdigest()


@dataclass(frozen=True)
class Training:
    """Where LBG starts and when it stops."""

    size: int = 16
    start: str = "split"  # or "placed", for `codewords`
    codewords: tuple[float, ...] = ()
    seed: int = 0
    delta: float | None = None
    refine: bool = False
    stop: str = "relative"
    tolerance: float = 1e-4
    iterations: int = 200
    escape: bool = False

    def arguments(self, dimension: int) -> dict[str, Any]:
        """For `train`."""
        return {
            "size": self.size,
            "init": self.placed(dimension) if self.start == "placed" else self.start,
            "delta": self.delta,
            "max_iterations": self.iterations,
            "tolerance": 0 if self.stop == "still" else self.tolerance,
            "stop": "absolute" if self.stop == "absolute" else "relative",
            "seed": self.seed,
            "refine": self.refine,
            "escape": self.escape,
        }

    def placed(self, dimension: int) -> Array:
        if not self.codewords or len(self.codewords) % dimension:
            raise ValueError(f"No starting codewords of dimension {dimension} have been placed.")
        return np.reshape(self.codewords, (-1, dimension))


@dataclass(frozen=True)
class Pruning:
    """The rules that the search uses."""

    method: str = DEFAULT_METHOD
    factor: float = 4.0
    alpha: float | None = None

    @property
    def exact(self) -> bool:
        return parse_method(self.method, self.factor).exact

    def arguments(self) -> dict[str, Any]:
        """For `train`."""
        return {"method": self.method, "tie_factor": self.factor, "alpha": self.alpha}


PARTS = ("data", "training", "rules")
FIELD_OF_KEY = {"data": "name", "rules": "method"}  # any other key is its field's own name


@dataclass(frozen=True)
class Settings:
    data: Data = Data()
    training: Training = Training()
    rules: Pruning = Pruning()
    versus: str = ""  # a method, start or rival to show beside the run

    @property
    def key(self) -> str:
        described = repr((self.data.key, self.training, self.rules, self.versus))
        return hashlib.sha256(described.encode()).hexdigest()[:32]

    def value(self, key: str) -> Any:
        """A setting, by its key in links."""
        name = FIELD_OF_KEY.get(key, key)
        holders = (*(getattr(self, part) for part in PARTS), self)
        return next(getattr(holder, name) for holder in holders if hasattr(holder, name))

    def changed(self, versus: str | None = None, **values: Any) -> "Settings":
        """With some settings changed, by their keys in links. One seed serves data and start."""
        named = {FIELD_OF_KEY.get(key, key): value for key, value in values.items()}

        def updated(part: Any) -> Any:
            return replace(part, **{name: named[name] for name in named if hasattr(part, name)})

        data, training, rules = map(updated, (self.data, self.training, self.rules))
        return Settings(data, training, rules, self.versus if versus is None else versus)

    def with_data(self, name: str) -> "Settings":
        """Another data set. What suited only the last one does not follow."""
        settings = self.changed(data=name, which=0)
        if self.training.start == "placed":
            settings = settings.changed(start="split", codewords=())
        if self.data.name in SUITED or self.training.start == "placed":
            settings = settings.changed(size=DEFAULTS[self.data.source].training.size)
        if self.data.source == "points":  # δ is in the data's own units
            settings = settings.changed(delta=None)
        return settings.changed(**SUITED.get(name, {}))


DEFAULTS = {
    "points": Settings(),
    "image": Settings(Data("image", "camera"), Training(256)),
    "speech": Settings(Data("speech", "all"), Training(64)),
}


def flat(rows: Any) -> tuple[float, ...]:
    return tuple(np.asarray(rows, float).ravel().tolist())


SUITED: dict[str, dict[str, Any]] = {
    "twelve": {"size": 4, "delta": 1.0},
    "three": {"size": 2, "start": "placed", "codewords": flat(THREE_START)},
}
