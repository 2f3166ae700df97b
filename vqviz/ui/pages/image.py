"""/image: training, encoding and decoding a photograph."""

from vqviz.ui.explorer import explore
from vqviz.ui.parts import part


def show() -> None:
    parts = {
        "files": ("Figures and files", part("files")),
        "savings": ("Savings", part("savings")),
        "rate": ("Rate and distortion", part("rate")),
        "transfer": ("Train on one, encode another", part("transfer")),
    }
    explore("image", parts)
