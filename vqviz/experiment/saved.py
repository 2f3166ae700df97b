"""The saved run: its data, options, first codebook and jumps, with a digest of the result.

From those, training is deterministic to the bit, so opening trains again and checks the digest.
docs/formats.md has the layout.
"""

import hashlib
import os
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from vqviz.experiment.datasets import Dataset, Sound
from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.distance import Array
from vqviz.lbg.jumps import Escape, Jump
from vqviz.lbg.options import Options, as_codebook, as_vectors
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import OnPass, design
from vqviz.limits import MAX_FILE_BYTES
from vqviz.signals import lpc
from vqviz.signals.blocks import Tiling
from vqviz.signals.files import Source, read_bytes, write_whole

if TYPE_CHECKING:
    from vqviz.experiment.saved_header import Header, StoredRound, StoredRun

MAGIC = b"VQRN"
VERSIONS = (1, 2)  # 2 adds escapes, and is written only for a run that has the option
MAX_UNPACKED = 4 * MAX_FILE_BYTES  # with every value as the 8 bytes that it takes in memory
MAX_HEADER = 2 * 2**20
LIMITS = f"the limit is {MAX_FILE_BYTES >> 20} MB, or {MAX_UNPACKED // 8:,} values"


def save_run(run: Run, path: str | os.PathLike[str]) -> None:
    """Write a file that `load_run` and the app can open."""
    write_whole(path, _file(Dataset("Saved run", run.vectors), [run]))


def load_run(source: Source) -> Run:
    return open_run_file(source).run


def run_file(experiment: Experiment) -> bytes:
    return _file(experiment.dataset, experiment.as_shown().runs)


def open_run_file(source: Source, on_pass: OnPass | None = None) -> Experiment:
    return read_run_file(source).retrained(on_pass)


# Writing


def _file(data: Dataset, runs: Sequence[Run]) -> bytes:
    too_large = ValueError(f"This run is too large to save: {LIMITS}.")
    if data.vectors.nbytes > MAX_UNPACKED:
        raise too_large
    tree = {
        "name": data.name,
        "vectors": data.vectors.astype(np.uint8) if data.tiling else data.vectors,
        "axes": data.axes,
        "tiling": data.tiling and asdict(data.tiling),
        "sound": data.sound and asdict(data.sound),
        "runs": [_run_tree(run) for run in runs],
    }
    version = 2 if any(run.options.escape for run in runs) else 1
    content = MAGIC + bytes([version]) + zlib.compress(pack(tree))
    if len(content) > MAX_FILE_BYTES:
        raise too_large
    _header(zlib.decompressobj(), content[5:])  # never write what could not be opened
    return content


def _run_tree(run: Run) -> dict[str, Any]:
    options = asdict(replace(run.options, delta=run.delta))
    tree = {"options": options, "start": run.start, "digest": _digest(run)}
    if options.pop("escape"):
        options["escape"] = True
        tree["escapes"] = [_round_tree(escape) for escape in run.escapes]
    return tree


def _round_tree(escape: Escape) -> dict[str, Array]:
    return {
        "jumps": np.array([jump[:-1] for jump in escape.jumps], np.float64),
        "positions": np.array([jump.position for jump in escape.jumps]),
    }


def _digest(run: Run) -> str:
    digest = hashlib.sha256()
    for p in run.passes:
        digest.update(p.labels.astype("<u2").tobytes() + p.codebook.astype("<f8").tobytes())
    return digest.hexdigest()


# Reading


class Recipe(NamedTuple):
    options: Options
    # Seeded starts and the choice of jumps rest on code that may change, so their results stand in.
    start: Array | None
    rounds: list[tuple[Jump, ...]]
    digest: str


@dataclass(frozen=True)
class SavedRun:
    """A file that has been read and checked, but not yet trained again."""

    dataset: Dataset
    recipes: tuple[Recipe, ...]

    @property
    def options(self) -> tuple[Options, ...]:
        return tuple(recipe.options for recipe in self.recipes)

    def retrained(self, on_pass: OnPass | None = None) -> Experiment:
        runs = []
        for options, start, rounds, digest in self.recipes:
            runs.append(design(self.dataset.vectors, options, on_pass, start, rounds))
            if _digest(runs[-1]) != digest:
                raise ValueError("The saved run is damaged: its data no longer gives its result.")
        return Experiment(self.dataset, tuple(runs))


class TooLarge(ValueError):
    pass


def read_run_file(source: Source) -> SavedRun:
    content = read_bytes(source)
    if not content.startswith(MAGIC) or len(content) < 5:
        raise ValueError("This is not a saved vqviz run, or its start is damaged.")
    if content[4] not in VERSIONS:
        raise ValueError(f"The saved run is of version {content[4]}: it needs a newer vqviz.")
    try:
        inflater = zlib.decompressobj()
        header, body_bytes = _header(inflater, content[5:])
        body = inflater.decompress(inflater.unconsumed_tail, body_bytes + 1)
        if len(body) != body_bytes or not inflater.eof or inflater.unused_data:
            raise ValueError("it does not end where it should")
        dataset = _dataset(header, body)
        dimension = dataset.vectors.shape[1]
        return SavedRun(dataset, tuple(_recipe(run, body, dimension) for run in header.runs))
    except TooLarge:
        raise
    except (zlib.error, ValueError, OverflowError) as error:
        cause = str(error).rstrip(".")
        raise ValueError(f"The saved run is damaged or truncated: {cause}.") from error


def _header(inflater: Any, stream: bytes) -> tuple["Header", int]:
    """The header, and how many bytes of arrays it describes. No more than itself is inflated."""
    from vqviz.experiment.saved_header import arrays_in, read_header  # pydantic is slow to import

    length = int.from_bytes(inflater.decompress(stream, 4), "little")
    if not 0 < length <= MAX_HEADER:
        raise ValueError(f"its header must be from 1 to {MAX_HEADER:,} bytes long")
    header = read_header(inflater.decompress(inflater.unconsumed_tail, length))
    arrays = list(arrays_in(header))
    if 8 * sum(array.values for array in arrays) > MAX_UNPACKED:
        raise TooLarge(f"The saved run is too large: {LIMITS}.")
    return header, sum(array.stored_bytes for array in arrays)


def _dataset(header: "Header", body: bytes) -> Dataset:
    vectors, tiling, sound = as_vectors(header.vectors.read(body)), None, None
    axes = header.axes if len(header.axes) == vectors.shape[1] else ()
    if header.tiling:
        tiling = Tiling(header.tiling.shape, header.tiling.block)
        if vectors.shape != (tiling.count, tiling.dimension) or tiling.channels not in (1, 3):
            raise ValueError("its blocks do not fit its image")
    if header.sound:
        samples = as_vectors(header.sound.samples.read(body).ravel(), "samples").ravel()
        frames = lpc.analyse(samples, lpc.RATE).frames
        sound = Sound(header.sound.name, samples, frames, header.sound.first)
        if sound.first + len(frames) > len(vectors) or vectors.shape[1] != lpc.ORDER:
            raise ValueError("its frames do not fit its recording")
    return Dataset(header.name, vectors, axes, tiling, sound)


def _recipe(run: "StoredRun", body: bytes, dimension: int) -> Recipe:
    init, start = run.options.init, as_codebook(run.start.read(body), dimension)
    given = init if isinstance(init, str) else as_codebook(init.read(body), dimension)
    fields: dict[str, Any] = vars(run.options) | {"init": given}
    options = Options(**fields)
    if len(start) > options.size or (not isinstance(given, str) and len(given) != options.size):
        raise ValueError("its codewords do not fit its size")
    seeded = isinstance(given, str) and given != "split"
    rounds = [_jumps(stored, body, options.size, dimension) for stored in run.escapes]
    return Recipe(options, start if seeded else None, rounds, run.digest)


def _jumps(stored: "StoredRound", body: bytes, size: int, dimension: int) -> tuple[Jump, ...]:
    facts, positions = stored.jumps.read(body), as_codebook(stored.positions.read(body), dimension)
    if facts.shape != (len(positions), 5) or not np.isfinite(facts).all():
        raise ValueError("its jumps are not whole")
    if not np.isin(facts[:, [0, 2]], np.arange(size)).all():
        raise ValueError("its jumps name codewords that it does not have")
    return tuple(
        Jump(int(codeword), worth, int(cell), cell_distortion, gain, tuple(position))
        for (codeword, worth, cell, cell_distortion, gain), position in zip(
            facts.tolist(), positions.tolist(), strict=True
        )
    )
