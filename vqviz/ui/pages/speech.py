"""/speech: LPC cepstra, what quantising them sounds like, and speaker identification."""

from vqviz.ui.explorer import explore
from vqviz.ui.parts import part


def show() -> None:
    parts = {
        "hear": ("Hear it", part("sound", "hear")),
        "frames": ("From sound to vectors", part("sound", "frames")),
        "speakers": ("Who is speaking?", part("speakers")),
        "savings": ("Savings", part("savings")),
    }
    explore("speech", parts)
