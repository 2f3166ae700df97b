"""vqviz: LBG vector quantisation with every elimination decision on record.

Names load on first use, so that `import vqviz` and `vqviz --help` are instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vqviz.experiment.saved import load_run, save_run
    from vqviz.lbg.record.run import Run
    from vqviz.lbg.train import train
    from vqviz.signals.audio import read_audio
    from vqviz.signals.blocks import blocks_to_image, image_blocks
    from vqviz.signals.examples import example
    from vqviz.signals.fidelity import psnr
    from vqviz.signals.images import read_image
    from vqviz.signals.lpc import lpcc
    from vqviz.signals.tables import read_table

_HOMES = {
    "Run": "lbg.record.run",
    "blocks_to_image": "signals.blocks",
    "example": "signals.examples",
    "image_blocks": "signals.blocks",
    "load_run": "experiment.saved",
    "lpcc": "signals.lpc",
    "psnr": "signals.fidelity",
    "read_audio": "signals.audio",
    "read_image": "signals.images",
    "read_table": "signals.tables",
    "save_run": "experiment.saved",
    "train": "lbg.train",
}
__all__ = [
    "Run",
    "blocks_to_image",
    "example",
    "image_blocks",
    "load_run",
    "lpcc",
    "psnr",
    "read_audio",
    "read_image",
    "read_table",
    "save_run",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'vqviz' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"vqviz.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    """So that a notebook completes the names before they have loaded."""
    return __all__
