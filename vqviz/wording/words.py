"""Numbers and names as a class should read them."""

from collections.abc import Iterable

import numpy as np

from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run

RULE_LABELS = {"tie": "TIE", "pde": "PDE", "fixed": "fixed", "kim-kang": "Kim–Kang (approximate)"}
START_LABELS = {
    "split": "Binary splitting",
    "principal": "Principal axes",
    "random": "Random vectors",
    "first": "First vectors",
    "kmeans++": "k-means++",
    "placed": "Placed codewords",
}


def number(value: float, digits: int = 4) -> str:
    whole = 10 ** (digits - 1) <= abs(value) < 1e12
    return (f"{value:,.0f}" if whole else f"{value:.{digits}g}").replace("-", "−")


def apart(a: float, b: float) -> tuple[str, str]:
    """With as many digits as it takes to show that they differ."""
    digits = next((d for d in range(4, 18) if number(a, d) != number(b, d)), 4)
    return number(a, digits), number(b, digits)


def percent(share: float) -> str:
    return f"{share:.1%}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def point(vector: Iterable[float]) -> str:
    return f"({', '.join(map(number, vector))})"


def method_label(method: str, tie_factor: float = 4) -> str:
    if method == "full":
        return "Full search"
    lowered = {"tie": f"TIE with factor {tie_factor:g} (approximate)"} if tie_factor < 4 else {}
    label = " + ".join((RULE_LABELS | lowered)[rule] for rule in method.split("+"))
    return label[0].upper() + label[1:]


def start_of(run: Run) -> str:
    return run.options.init if isinstance(run.options.init, str) else "placed"


def run_label(run: Run) -> str:
    return method_label(run.options.method, run.options.tie_factor)


def pass_title(p: Pass, run: Run) -> str:
    if p.phase == "lbg":
        return f"Iteration {p.iteration}" + f" at size {p.size}" * (p.size < len(run.codebook))
    return f"Split to {p.size}" if p.phase == "split" else "Closing search"


def saved_share(*passes: Pass) -> float:
    """Of full search's multiplications."""
    full = sum(p.full_search_ops().multiplications for p in passes)
    return 1 - sum(p.ops().multiplications for p in passes) / full


def decibels(value: float) -> str:
    return f"{value:.2f} dB" if np.isfinite(value) else "∞ (lossless)"
