"""The saved run: its data, its options and its first codebook, with a digest of the result.

From a given start training is deterministic to the bit, so opening trains again and checks the
digest. docs/formats.md has the layout.
"""

import hashlib
import os
import zlib
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from vqviz.experiment.datasets import Dataset, Sound
from vqviz.experiment.packing import pack, unpack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.options import Options, as_codebook, as_vectors
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import OnPass, Trainer
from vqviz.signals import lpc
from vqviz.signals.blocks import Tiling
from vqviz.signals.files import MAX_FILE_BYTES, Source, read_bytes, write_whole

MAGIC, VERSION = b"VQRN", 1
MAX_UNPACKED = 4 * MAX_FILE_BYTES


def save_run(run: Run, path: str | os.PathLike[str]) -> None:
    """Write a file that `load_run` and the app can open."""
    write_whole(path, run_file(Experiment(Dataset("Saved run", run.vectors), (run,))))


def load_run(source: Source) -> Run:
    return open_run_file(source).run


def run_file(experiment: Experiment) -> bytes:
    data = experiment.dataset
    tree = {
        "name": data.name,
        "vectors": data.vectors.astype(np.uint8) if data.tiling else data.vectors,
        "axes": data.axes,
        "tiling": data.tiling and asdict(data.tiling),
        "sound": data.sound and asdict(data.sound),
        "runs": [
            {"options": asdict(replace(run.options, delta=run.delta))}
            | {"start": run.start, "digest": _digest(run)}
            for run in experiment.runs
        ],
    }
    too_large = ValueError(
        "This run is too large to save: the limit is 100 MB, or 400 MB unpacked."
    )
    if len(packed := pack(tree)) > MAX_UNPACKED:
        raise too_large
    if len(content := MAGIC + bytes([VERSION]) + zlib.compress(packed)) > MAX_FILE_BYTES:
        raise too_large
    return content


def open_run_file(source: Source, on_pass: OnPass | None = None) -> Experiment:
    content = read_bytes(source)
    if not content.startswith(MAGIC) or len(content) < 5:
        raise ValueError("This is not a saved vqviz run, or its start is damaged.")
    if content[4] != VERSION:
        raise ValueError(f"The saved run is of version {content[4]}: it needs a newer vqviz.")
    try:
        inflater = zlib.decompressobj()
        packed = inflater.decompress(content[5:], MAX_UNPACKED)
        if not inflater.eof or inflater.unused_data:
            raise ValueError("it does not end where it should")
        tree = unpack(packed)
        dataset = _dataset(tree)
        saved = [_recipe(run, dataset.vectors.shape[1]) for run in tree["runs"]]
        if len(saved) not in (1, 2):
            raise ValueError("it holds no run")
    except (zlib.error, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise ValueError(f"The saved run is damaged or truncated: {error}.") from error

    runs = []
    for options, start, digest in saved:
        # Seeded starts rest on libraries that may change, so the saved codebook stands in.
        seeded = isinstance(options.init, str) and options.init != "split"
        run = Trainer(dataset.vectors, options, on_pass).run(start if seeded else None)
        if _digest(run) != digest:
            raise ValueError("The saved run is damaged: its data no longer gives its result.")
        runs.append(run)
    return Experiment(dataset, tuple(runs))


def _recipe(run: dict[str, Any], dimension: int) -> tuple[Options, Any, str]:
    options, start = Options(**run["options"]), as_codebook(run["start"], dimension)
    if not isinstance(options.init, str):
        options = replace(options, init=as_codebook(options.init, dimension))
    return options, start, run["digest"]


def _dataset(tree: dict[str, Any]) -> Dataset:
    vectors, tiling, sound = as_vectors(tree["vectors"]), tree["tiling"], tree["sound"]
    if tiling:
        tiling = Tiling(tuple(map(int, tiling["shape"])), tuple(tiling["block"]))
        if vectors.shape != (tiling.count, tiling.dimension) or tiling.channels not in (1, 3):
            raise ValueError("its blocks do not fit its image")
    if sound:
        samples = as_vectors(sound["samples"]).ravel()
        sound = Sound(
            str(sound["name"]), samples, lpc.analyse(samples, lpc.RATE).frames, int(sound["first"])
        )
        fits = 0 <= sound.first <= len(vectors) - len(sound.frames)
        if not fits or vectors.shape[1] != lpc.ORDER:
            raise ValueError("its frames do not fit its recording")
    return Dataset(str(tree["name"]), vectors, tuple(map(str, tree["axes"])), tiling, sound)


def _digest(run: Run) -> str:
    digest = hashlib.sha256()
    for p in run.passes:
        digest.update(p.labels.astype("<u2").tobytes() + p.codebook.astype("<f8").tobytes())
    return digest.hexdigest()
