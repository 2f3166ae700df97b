"""vqviz encode, decode and reproduce."""

import argparse
from pathlib import Path
from typing import Any

from vqviz.commands.common import STARTS, Progress, check_output, command


def add_to(commands: Any) -> None:
    add = command(commands, "encode", _encode, "compress an image into a .vqz file")
    add("image", type=Path, help="PNG, JPEG, HEIC, TIFF, BMP, GIF, WebP and others")
    add("out", type=Path, help="the compressed file to write")
    add("--size", type=int, default=256, help="codewords (default: 256)")
    add("--block", default="4x4", help="rows x columns (default: 4x4)")
    best = "best (default), which is kmeans++ going on past the local optimum"
    add("--init", default="best", help=f"{STARTS}, or {best}")
    add("--grey", "--gray", action="store_true", help="drop the colour")

    add = command(commands, "decode", _decode, "turn a .vqz file back into an image")
    add("file", type=Path, help="the compressed file")
    add("out", type=Path, help="the image to write, such as photo.png")

    add = command(
        commands, "reproduce", _reproduce, "print Chen & Hsieh's tables beside the published values"
    )
    add("image", type=Path, help="they used the 512x512 Lena image")


def _encode(options: argparse.Namespace) -> None:
    from vqviz.signals import blocks, files, images, kinds
    from vqviz.studies.compression import compress, figures

    check_output(options.out, options.image)
    if kinds.kind_by_name(options.out.name) == "image":
        raise ValueError(f"{options.out.name} is an image's name. End the output in .vqz.")
    image = images.open_image(options.image)
    files.report(image.info["notes"], options.image)
    pixels = images.pixels_of(image, color=not options.grey)
    coded = compress(
        pixels, blocks.parse_block(options.block), options.size, options.init, Progress()
    )
    files.write_whole(options.out, coded.to_bytes())
    found = figures(pixels, coded)
    print(f"{found.file_bytes:,} bytes, {found.rate:.3f} bit/pixel, PSNR {found.psnr:.2f} dB")


def _decode(options: argparse.Namespace) -> None:
    from vqviz.signals import codec, files, images

    check_output(options.out, options.file)
    pixels = codec.read_coded(options.file).decode()
    files.write_whole(options.out, images.image_file(pixels, options.out.suffix))


def _reproduce(options: argparse.Namespace) -> None:
    from vqviz.signals.images import read_image
    from vqviz.studies.chen_hsieh import Reproduction

    paper = Reproduction(read_image(options.image), Progress())
    print("Counted as Chen & Hsieh count. The published values are for the 512x512 Lena image.")
    for table in paper.tables():
        print(f"\n{table.title}\n\n{table.markdown()}", flush=True)
