"""The JSON header of a saved run, as types. It is checked before any array is unpacked."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from vqviz.lbg.distance import Array
from vqviz.limits import MAX_DIMENSION

Number = int | float


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class StoredArray(Part):
    """See packing.py."""

    dtype: Literal["uint8", "int32", "float32", "float64"] = Field(alias="$")
    at: NonNegativeInt
    shape: Annotated[list[NonNegativeInt], Field(min_length=1, max_length=2)]

    @property
    def values(self) -> int:
        return math.prod(self.shape)

    @property
    def stored_bytes(self) -> int:
        return -(-self.values * np.dtype(self.dtype).itemsize // 8) * 8

    def read(self, body: bytes) -> Array:
        return np.frombuffer(body, self.dtype, self.values, self.at).reshape(self.shape)


class StoredTiling(Part):
    shape: Annotated[tuple[int, ...], Field(max_length=3)]
    block: tuple[int, int]


class StoredSound(Part):
    name: str
    samples: StoredArray
    frames: StoredArray
    first: NonNegativeInt


class StoredOptions(Part):
    size: int
    method: str
    init: str | StoredArray
    delta: Number | None
    max_iterations: int
    tolerance: Number
    seed: int
    stop: str
    refine: bool | int | None
    alpha: Number | None
    tie_factor: Number
    escape: bool = False  # since version 2


class StoredRound(Part):
    """Both arrays have a row for each jump."""

    jumps: StoredArray  # codeword, worth, cell, cell_distortion, gain
    positions: StoredArray


class StoredRun(Part):
    options: StoredOptions
    start: StoredArray
    digest: str
    escapes: list[StoredRound] = []  # since version 2


class Header(Part):
    name: str
    vectors: StoredArray
    axes: Annotated[tuple[str, ...], Field(max_length=MAX_DIMENSION)]
    tiling: StoredTiling | None
    sound: StoredSound | None
    runs: Annotated[list[StoredRun], Field(min_length=1, max_length=2)]


def read_header(text: bytes) -> Header:
    try:
        return Header.model_validate_json(text)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        what = ".".join(map(str, place))[:60] or "JSON"
        raise ValueError(f"its header's {what} is missing or of the wrong kind") from None


def arrays_in(part: object) -> Iterator[StoredArray]:
    if isinstance(part, StoredArray):
        yield part
    elif isinstance(part, Part | list):
        for member in part if isinstance(part, list) else vars(part).values():
            yield from arrays_in(member)
