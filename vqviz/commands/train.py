"""vqviz train."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vqviz.commands.common import STARTS, Progress, check_output, command, expanded, naming
from vqviz.lbg.rules import RULE_NAMES

if TYPE_CHECKING:
    from vqviz.experiment.datasets import Dataset
    from vqviz.lbg.record.run import Run

OUTPUTS = (".csv", ".npy", ".vqrun")


def add_to(commands: Any) -> None:
    add = command(commands, "train", _train, "train a codebook on an image, a table or recordings")
    add("files", nargs="+", type=Path, metavar="FILE", help="several files share one codebook")
    add("--size", type=int, default=256, help="codewords (default: 256)")
    rules = ", ".join(RULE_NAMES)
    add("--method", default="fast", help=f"full, fast (default), or {rules} joined by +")
    add("--init", default="split", help=f"{STARTS}, or a table of codewords (default: split)")
    add("--block", default="4x4", help="rows x columns, for images (default: 4x4)")
    add("--color", "--colour", action="store_true", help="keep an image's colour")
    add("--delta", type=float, help="a split's perturbation (default: 1%% of the spread)")
    add("--max-iterations", type=int, default=200, help="default: 200")
    add("--tolerance", type=float, default=1e-4, help="default: 1e-4; 0 runs until nothing moves")
    add("--seed", type=int, default=0, help="for random starts (default: 0)")
    add("--escape", action="store_true", help="go on past the local optimum")
    add("--output", "-o", type=Path, help="write the codebook (.csv, .npy) or the run (.vqrun)")
    add("--json", action="store_true", help="print the codebook and distortion as JSON")


def _train(options: argparse.Namespace) -> None:
    from vqviz.lbg.train import train
    from vqviz.signals.files import write_whole

    paths = expanded(options.files)
    if options.output:
        if options.output.suffix.lower() not in OUTPUTS:
            raise ValueError(f"The output's name must end in one of {', '.join(OUTPUTS)}.")
        check_output(options.output, *paths)
    data = _joined([_dataset(path, options) for path in paths])
    run = train(
        data.vectors,
        options.size,
        options.method,
        _start(options.init),
        delta=options.delta,
        max_iterations=options.max_iterations,
        tolerance=options.tolerance,
        seed=options.seed,
        escape=options.escape,
        on_pass=Progress(),
    )
    print(_as_json(run) if options.json else _summary(run, data), flush=True)
    if options.output:
        write_whole(options.output, _output(run, data, options.output.suffix.lower()))


def _dataset(path: Path, options: argparse.Namespace) -> "Dataset":
    from vqviz.experiment.datasets import Dataset
    from vqviz.signals import audio, blocks, files, images, kinds, lpc

    with naming(path):
        content = files.read_bytes(path)
        kind = kinds.kind_of(path.name, content)
        if kind == "image":
            pixels = images.read_image(content, options.color)
            tiling = blocks.Tiling(pixels.shape, blocks.parse_block(options.block))
            return Dataset(path.name, tiling.cut(pixels), tiling=tiling)
        if kind == "sound":
            return Dataset(path.name, lpc.lpcc(*audio.read_audio(content)))
        if kind == "table":
            return _table(path.name, content)
        instead = "Open it in the app" if kind == "saved run" else "Use vqviz decode first"
        raise ValueError(f"This is {kinds.NOUNS[kind]}, not data to train on. {instead}.")


def _table(name: str, content: bytes) -> "Dataset":
    from vqviz.experiment.datasets import Dataset
    from vqviz.signals.tables import load_table  # pandas is slow to import

    table = load_table(content)
    for note in table.notes:
        print(f"{name}: {note}", file=sys.stderr)
    return Dataset(name, table.whole(), table.columns)


def _start(init: str) -> Any:
    """The name of a start, or the codewords in a file."""
    from vqviz.signals.files import read_bytes

    if not (path := Path(init)).suffix:
        return init
    with naming(path):
        return _table(path.name, read_bytes(path)).vectors


def _joined(parts: list["Dataset"]) -> "Dataset":
    import numpy as np

    from vqviz.experiment.datasets import Dataset

    if len(parts) == 1:
        return parts[0]
    if len(widths := {part.vectors.shape[1] for part in parts}) > 1:
        raise ValueError(f"The files' vectors differ in dimension: {sorted(widths)}.")
    axes = parts[0].axes if len({part.axes for part in parts}) == 1 else ()
    return Dataset(f"{len(parts)} files", np.vstack([part.vectors for part in parts]), axes)


def _as_json(run: "Run") -> str:
    return json.dumps(
        {
            "codebook": run.codebook.tolist(),
            "distortion": run.distortion,
            "exact": run.exact,
            "vectors": len(run.vectors),
            "iterations": run.iterations,
            "message": run.message,
        }
    )


def _summary(run: "Run", data: "Dataset") -> str:
    from vqviz.wording.words import counted, percent

    count, dimension = run.vectors.shape
    vectors = f"{counted(count, 'vector')} of {counted(dimension, 'dimension')}"
    lines = [f"{vectors}, {counted(len(run.codebook), 'codeword')}"]
    if data.axes:
        lines.append(f"Trained on: {', '.join(data.axes)}")
    iterations = counted(run.iterations, "iteration")
    lines.append(f"Distortion {run.distortion:.6g} after {iterations}. {run.message}")
    if not run.exact:
        lines.append("This method is approximate: full search may give another codebook.")
    if run.options.method != "fast":
        ours = sum(p.ops().multiplications for p in run.training)
        full = sum(p.full_search_ops().multiplications for p in run.training)
        lines.append(f"{counted(ours, 'multiplication')}, {percent(ours / full)} of full search's")
    return "\n".join(lines)


def _output(run: "Run", data: "Dataset", suffix: str) -> bytes:
    import numpy as np

    from vqviz.experiment.runs import Experiment
    from vqviz.experiment.saved import run_file
    from vqviz.exports.csv_files import codebook_csv

    if suffix == ".csv":
        return codebook_csv(run.codebook, data.axes)
    if suffix == ".vqrun":
        return run_file(Experiment(data, (run,)))
    np.save(file := io.BytesIO(), run.codebook)
    return file.getvalue()
