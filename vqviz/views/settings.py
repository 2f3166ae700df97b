"""Everything that decides what a page shows. One table checks both controls and links."""

import hashlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.options import MAX_SIZE, as_vectors
from vqviz.lbg.rules import DEFAULT_METHOD, RULE_NAMES, parse_method
from vqviz.lbg.starts import STARTS
from vqviz.signals.audio import SPEAKERS
from vqviz.signals.images import PHOTOS
from vqviz.signals.toys import THREE_START, TOYS

MAX_COUNT, MAX_ITERATIONS, MAX_SEED = 20_000, 1000, 10**9
BLOCKS = (*(f"{r}x{c}" for r in range(1, 9) for c in range(1, 9)), "16x1", "1x16")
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
class Settings:
    source: str = "points"  # a key of DATA
    data: str = "blobs"
    count: int = 600
    seed: int = 0
    block: str = "4x4"
    colour: bool = False
    which: int = 0  # the uploaded image, or the recording, that is shown
    whole: bool = False  # do not work on a smaller copy
    size: int = 16
    start: str = "split"  # or "placed", for `codewords`
    delta: float | None = None
    refine: bool = False
    stop: str = "relative"
    tolerance: float = 1e-4
    iterations: int = 200
    rules: str = DEFAULT_METHOD
    factor: float = 4.0
    alpha: float | None = None
    versus: str = ""  # a method or start to run in lockstep
    points: tuple[float, ...] = ()  # x, y, x, y, … for data="drawn"
    codewords: tuple[float, ...] = ()
    # These never travel in a link.
    uploads: tuple[Upload, ...] = ()
    columns: tuple[str, ...] = ()
    standardise: bool = False

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def only(self, *names: str) -> "Settings":
        """With all else at its default: for keying a cache on what matters."""
        return Settings(**{name: getattr(self, name) for name in names})

    def recipe(self, dimension: int) -> dict[str, Any]:
        """The arguments for `train`."""
        return {
            "size": self.size,
            "method": self.rules,
            "init": self.placed(dimension) if self.start == "placed" else self.start,
            "delta": self.delta,
            "max_iterations": self.iterations,
            "tolerance": 0 if self.stop == "still" else self.tolerance,
            "stop": "absolute" if self.stop == "absolute" else "relative",
            "seed": self.seed,
            "refine": self.refine,
            "alpha": self.alpha,
            "tie_factor": self.factor,
        }

    def placed(self, dimension: int) -> Array:
        if not self.codewords or len(self.codewords) % dimension:
            raise ValueError(f"No starting codewords of dimension {dimension} have been placed.")
        return np.reshape(self.codewords, (-1, dimension))

    def with_data(self, data: str) -> "Settings":
        """Another data set, with a start and size that suit it."""
        if data == self.data:
            return self
        settings = replace(self, data=data, which=0)
        if self.data == "twelve":
            settings = replace(settings, delta=None)
        if data == "three":
            return replace(settings, start="placed", codewords=flat(THREE_START), size=2)
        if self.start == "placed":
            settings = replace(settings, start="split")
        if data == "twelve":
            return replace(settings, size=4, delta=1.0)
        return replace(settings, size=16) if self.data in ("twelve", "three") else settings


DEFAULTS = {
    "points": Settings(),
    "image": Settings("image", "camera", size=256),
    "speech": Settings("speech", "all", size=64),
}


def flat(rows: Any) -> tuple[float, ...]:
    return tuple(np.asarray(rows, float).ravel().tolist())


Parser = Callable[[str], Any]


def one_of(choices: Collection[str]) -> Parser:
    def parse(text: str) -> str:
        if text not in choices:
            raise ValueError(text)
        return text

    return parse


def between(low: float, high: float) -> Parser:
    def parse(text: str) -> float:
        number = type(low)(text)
        if not low <= number <= high:
            raise ValueError(text)
        return number

    return parse


def or_auto(parse: Parser) -> Parser:
    return lambda text: None if text == "auto" else parse(text)


def switch(text: str) -> bool:
    return one_of(("0", "1"))(text) == "1"


def method(text: str) -> str:
    """In a fixed order. An address turns a typed + into a space."""
    names = text.replace(" ", "+").split("+")
    if names == ["fast"]:
        raise ValueError(text)
    parse_method("+".join(names))
    return "+".join(name for name in RULE_NAMES if name in names) or "full"


def pairs(most: int) -> Parser:
    def parse(text: str) -> tuple[float, ...]:
        if text.count(",") >= 2 * most:
            raise ValueError(text)
        return flat(as_vectors(np.reshape([float(part) for part in text.split(",")], (-1, 2))))

    return parse


# The keys of a link, which never change meaning. docs/formats.md lists them.
PARSERS: dict[str, Parser] = {
    "data": str,  # checked against DATA, which depends on the source
    "count": between(2, MAX_COUNT),
    "seed": between(0, MAX_SEED),
    "block": one_of(BLOCKS),
    "colour": switch,
    "which": between(0, 999),
    "whole": switch,
    "size": between(1, MAX_SIZE),
    "start": one_of((*STARTS, "placed")),
    "delta": or_auto(between(1e-100, 1e100)),
    "refine": switch,
    "stop": one_of(("relative", "absolute", "still")),
    "tolerance": between(0.0, 1e100),
    "iterations": between(1, MAX_ITERATIONS),
    "rules": method,
    "factor": between(1.0, 4.0),
    "alpha": or_auto(between(0.0, 1e100)),
    "versus": lambda text: text if text in ("", *STARTS) else method(text),
    "points": pairs(MAX_COUNT),
    "codewords": pairs(MAX_SIZE),
}
