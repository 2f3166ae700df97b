"""The vqviz command. Each subcommand imports what it needs, so that --help is instant."""

import argparse
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vqviz.lbg.record import Pass

STARTS = "split, principal, random, first, kmeans++"


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):  # a narrow console encoding must not fail on × or δ
        getattr(stream, "reconfigure", lambda **_: None)(errors="replace")
    try:
        options.run(options)
    except ValueError as error:
        print(f"vqviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "vqviz", description="Teach LBG vector quantisation. With no command, starts the app."
    )
    parser.add_argument(
        "--room", action="store_true", help="serve the local network, not just this machine"
    )
    parser.add_argument(
        "--port", type=int, help="the app's port (default: 8501, or the next free one)"
    )
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="use your own lesson files")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Any, summary: str) -> Any:
        each = commands.add_parser(name, help=summary, description=summary)
        each.set_defaults(run=run)
        return each.add_argument

    add = command("train", _train, "train a codebook on an image, a table or recordings")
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

    add = command("encode", _encode, "compress an image into a .vqz file")
    add("image", type=Path, help="PNG, JPEG, TIFF, BMP, GIF, WebP and others")
    add("out", type=Path, help="the compressed file to write")
    add("--size", type=int, default=256, help="codewords (default: 256)")
    add("--block", default="4x4", help="rows x columns (default: 4x4)")
    add("--init", default="best", help=f"{STARTS}, or best (default)")
    add("--grey", "--gray", action="store_true", help="drop the colour")

    add = command("decode", _decode, "turn a .vqz file back into an image")
    add("file", type=Path, help="the compressed file")
    add("out", type=Path, help="the image to write, such as photo.png")

    add = command(
        "reproduce", _reproduce, "print Chen & Hsieh's tables beside the published values"
    )
    add("image", type=Path, help="they used the 512x512 Lena image")
    return parser


class _Progress:
    """A line on standard error for every second of work."""

    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, p: "Pass") -> None:
        if time.monotonic() - self.last > 1:
            doing = "splitting" if p.phase == "split" else f"iteration {p.iteration}"
            print(f"{len(p.vectors):,} vectors, {p.size} codewords: {doing}", file=sys.stderr)
            self.last = time.monotonic()


def _serve(options: argparse.Namespace) -> None:
    from vqviz.ui.server import serve

    serve(options.room, options.port, options.lessons, options.headless)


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
    run = train(vectors, options.size, options.method, init, *recipe, on_pass=_Progress())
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


def _check_apart(source: Path, out: Path) -> None:
    if out.exists() and source.exists() and out.samefile(source):
        raise ValueError("The output would overwrite the input. Give it another name.")


def _encode(options: argparse.Namespace) -> None:
    from vqviz.signals import blocks, files, images
    from vqviz.studies.compression import compress, figures

    _check_apart(options.image, options.out)
    if options.out.suffix.lower().lstrip(".") in images.SUFFIXES:
        raise ValueError(f"{options.out.name} is an image's name. End the output in .vqz.")
    pixels = images.pixels_of(images.open_image(options.image), color=not options.grey)
    coded = compress(
        pixels, blocks.parse_block(options.block), options.size, options.init, _Progress()
    )
    files.write_whole(options.out, coded.to_bytes())
    found = figures(pixels, coded)
    print(f"{found.file_bytes:,} bytes, {found.rate:.3f} bit/pixel, PSNR {found.psnr:.2f} dB")


def _decode(options: argparse.Namespace) -> None:
    from vqviz.signals import codec, files, images

    _check_apart(options.file, options.out)
    pixels = codec.read_coded(options.file).decode()
    files.write_whole(options.out, images.image_file(pixels, options.out.suffix))


def _reproduce(options: argparse.Namespace) -> None:
    from vqviz.signals.images import read_image
    from vqviz.studies.chen_hsieh import Reproduction

    paper = Reproduction(read_image(options.image), _Progress())
    print("Counted as Chen & Hsieh count. The published values are for the 512x512 Lena image.")
    for table in paper.tables():
        print(f"\n{table.title}\n\n{table.markdown()}", flush=True)
