"""vqviz train."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from vqviz.commands.common import Progress, command

STARTS = "split, principal, random, first, kmeans++"


def add_to(commands: Any) -> None:
    add = command(commands, "train", _train, "train a codebook on an image, a table or recordings")
    add("files", nargs="+", type=Path, metavar="FILE", help="several files share one codebook")
    add("--size", type=int, default=256, help="codewords (default: 256)")
    add(
        "--method",
        default="fast",
        help="full, fast (default), or tie, pde, fixed, kim-kang joined by +",
    )
    add("--init", default="split", help=f"{STARTS}, or a table of codewords (default: split)")
    add("--block", default="4x4", help="rows x columns, for images (default: 4x4)")
    add("--color", "--colour", action="store_true", help="keep an image's colour")
    add("--delta", type=float, help="a split's perturbation (default: 1%% of the spread)")
    add("--max-iterations", type=int, default=200, help="default: 200")
    add("--tolerance", type=float, default=1e-4, help="default: 1e-4; 0 runs until nothing moves")
    add("--seed", type=int, default=0, help="for random starts (default: 0)")
    add("--json", action="store_true", help="print the codebook and distortion as JSON")


def _vectors(path: Path, options: argparse.Namespace) -> Any:
    from vqviz.signals import audio, blocks, images, lpc

    suffix = path.suffix.lower().lstrip(".")
    try:
        if suffix in images.SUFFIXES:
            return blocks.image_blocks(
                images.read_image(path, options.color), blocks.parse_block(options.block)
            )
        if suffix in audio.SUFFIXES:
            return lpc.lpcc(*audio.read_audio(path))
        from vqviz.signals.tables import load_table

        table = load_table(path)
        print(*(f"{path.name}: {note}\n" for note in table.notes), sep="", end="", file=sys.stderr)
        return table.whole()
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error


def _train(options: argparse.Namespace) -> None:
    import numpy as np

    from vqviz.lbg.train import train

    parts = [_vectors(path, options) for path in options.files]
    if len(widths := {part.shape[1] for part in parts}) > 1:
        raise ValueError(f"The files' vectors differ in dimension: {sorted(widths)}.")
    vectors = np.vstack(parts) if len(parts) > 1 else parts[0]
    init = _vectors(Path(options.init), options) if Path(options.init).suffix else options.init
    recipe = options.delta, options.max_iterations, options.tolerance, options.seed
    run = train(vectors, options.size, options.method, init, *recipe, on_pass=Progress())
    if options.json:
        result = {
            "codebook": run.codebook.tolist(),
            "distortion": run.distortion,
            "exact": run.exact,
        }
        print(
            json.dumps(
                result
                | {"vectors": len(vectors), "iterations": run.iterations, "message": run.message}
            )
        )
        return
    print(f"{len(vectors):,} vectors of {vectors.shape[1]}, {len(run.codebook)} codewords")
    print(f"Distortion {run.distortion:.6g} after {run.iterations} iterations. {run.message}")
    if not run.exact:
        print("This method is approximate: full search may give another codebook.")
    if options.method != "fast":
        ours = sum(p.ops().multiplications for p in run.training)
        full = sum(p.full_search_ops().multiplications for p in run.training)
        print(f"{ours:,} multiplications, {ours / full:.1%} of full search's")
