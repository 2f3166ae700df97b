"""/: 2-D toy sets, drawings and tables."""

from vqviz.ui.explorer import explore
from vqviz.ui.parts import part


def show() -> None:
    explore("points", {"savings": ("Savings", part("savings"))})
