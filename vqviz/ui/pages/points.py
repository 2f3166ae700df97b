"""/: 2-D toy sets, drawings and tables."""

from vqviz.ui.explorer import explore, savings


def show() -> None:
    explore("points", {"savings": ("Savings", savings)})
