"""How large a piece of work is, known before it begins."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    """Training `runs` times on `count` vectors, for at most `iterations` each."""

    count: int
    dimension: int
    size: int
    iterations: int = 200
    method: str = "fast"
    runs: int = 1
