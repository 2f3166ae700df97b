"""Numbers and names as a class should read them."""

from collections.abc import Iterable

import numpy as np

from vqviz.lbg.distance import Array
from vqviz.lbg.record.passes import Pass
from vqviz.lbg.record.run import Run
from vqviz.lbg.rules import RULE_NAMES, RULES
from vqviz.lbg.starts import STARTS

RULE_LABELS = {name: RULES[name].label for name in RULE_NAMES}
START_LABELS = {name: start.label for name, start in STARTS.items()} | {
    "placed": "Placed codewords"
}
RIVAL_LABELS = {"scalar": "Scalar quantiser", "tree": "Tree-structured codebook"}
USUAL_DIGITS, ALL_DIGITS = 4, 17


def number(value: float, digits: int = USUAL_DIGITS) -> str:
    """To so many digits, but a large number down to its units."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e12
    return (f"{value:,.0f}" if whole else f"{value:,.{digits}g}").replace("-", "−")


def rounded(values: Array, digits: Array) -> Array:
    """The values that `number` prints."""
    with np.errstate(all="ignore"):
        places = digits - 1 - np.floor(np.log10(np.abs(values)))
        scale = 10.0 ** np.where(np.abs(values) < 1e12, np.maximum(places, 0), places)
        short = np.round(values * scale) / scale
    return np.where(np.isfinite(short) & (digits < ALL_DIGITS), short, values)


def digits_apart(values: Array, others: Array) -> Array:
    """For each pair, as many digits as it takes to show that they differ."""
    digits = np.full(len(values), USUAL_DIGITS, np.uint8)
    alike = np.flatnonzero(values != others)
    while len(
        alike := alike[
            rounded(values[alike], digits[alike]) == rounded(others[alike], digits[alike])
        ]
    ):
        digits[alike] += 1
    return digits


def apart(a: float, b: float) -> tuple[str, str]:
    pair = np.array([a, b], float)
    digits = digits_apart(pair[:1], pair[1:])
    first, second = (number(value, int(digits[0])) for value in rounded(pair, digits))
    return first, second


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
    return " + ".join((RULE_LABELS | lowered)[rule] for rule in method.split("+"))


def start_of(run: Run) -> str:
    return run.options.init if isinstance(run.options.init, str) else "placed"


def run_label(run: Run) -> str:
    return method_label(run.options.rules.method, run.options.tie_factor)


def pass_title(p: Pass, run: Run) -> str:
    if p.phase == "split":
        return f"Split to {p.size}"
    if p.phase == "encode":
        return "Result" if p.index == len(run.passes) - 1 else "Settled"
    if p.size < len(run.codebook):
        return f"Iteration {p.iteration} at size {p.size}"
    return f"Iteration {p.iteration}"


def saved_share(*passes: Pass) -> float:
    """Of full search's multiplications."""
    full = sum(p.full_search_ops().multiplications for p in passes)
    return 1 - sum(p.ops().multiplications for p in passes) / full


def decibels(value: float) -> str:
    return f"{value:.2f} dB" if np.isfinite(value) else "∞ (lossless)"
