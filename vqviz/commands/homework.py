"""vqviz check, assign and mark."""

from typing import Any


def add_to(commands: Any) -> None:
    pass
