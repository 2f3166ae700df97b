"""Data for the training and quality benchmarks. Outside data needs VQVIZ_REFERENCE_DATA."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

import vqviz
from vqviz.signals import audio, images

REFERENCE = Path(os.environ.get("VQVIZ_REFERENCE_DATA", "/nonexistent"))


def blocks(source, side, color=False):
    return vqviz.image_blocks(vqviz.read_image(source, color), (side, side))


def photo(name, side, color=False):
    return blocks(images.photo(name), side, color)


def outside(name, side, color=False):
    return blocks(REFERENCE / "images" / name, side, color)


def clusters(name):
    return np.loadtxt(REFERENCE / "clusters" / "franti" / f"{name}.txt")


def noise(count, dimension):
    return np.random.default_rng(0).normal(size=(count, dimension))


def enlarged(count, block=(4, 4)):
    """Blocks of a photograph enlarged to hold about that many, with sensor-like noise."""
    side = int((count * block[0] * block[1]) ** 0.5)
    image = images.open_image(images.photo("coffee")).convert("L")
    large = np.asarray(image.resize((side, side), Image.BICUBIC))
    return vqviz.image_blocks(np.rint(large + 3 * noise(side, side)), block)


def speech(sources):
    return np.vstack([vqviz.lpcc(*vqviz.read_audio(source)) for source in sources])


def digits():
    return speech(sorted((REFERENCE / "speech" / "train").iterdir()))


def voices():
    return speech(audio.bundled(who, word) for who in audio.SPEAKERS for word in audio.WORDS)


def available(workloads, words=()):
    """Name, vectors and size, for each workload that can be loaded and whose name holds a word."""
    for name, (load, sizes) in workloads.items():
        if words and not any(word in name for word in words):
            continue
        try:
            vectors = load()
        except (ValueError, OSError):
            print(f"({name} is left out: its data was not found)")
            continue
        yield from ((name, vectors, size) for size in sizes)


def print_header(*columns):
    print_row(*columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|")


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))
