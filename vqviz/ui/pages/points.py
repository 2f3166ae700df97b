"""/: 2-D toy sets, drawings and tables."""

from vqviz.ui.explorer import explore
from vqviz.ui.run_savings import savings


def show() -> None:
    explore("points", {"savings": ("Savings", savings)})
