"""One colour and one shape for each method, everywhere. A rule alone has those of its fate."""

from typing import NamedTuple

from vqviz.lbg.rules import RULES
from vqviz.studies import compare
from vqviz.wording.words import method_label

BLUE, ORANGE, PINK, GREEN = "#2f8fdd", "#e69f00", "#cc79a7", "#009e73"
RED, GREY, SKY, INDIGO = "#d55e00", "#8a8f98", "#56b4e9", "#6a5acd"


class Mark(NamedTuple):
    label: str
    colour: str
    shape: str


_LOOKS = {name: (rule.fate.colour, rule.fate.shape) for name, rule in RULES.items()} | {
    "full": (GREY, "circle"),
    "kim-kang": (RED, "square-open"),  # it shares its fate with the fixed rule
    "tie+pde": (INDIGO, "cross"),
    "tie+pde+fixed": (GREEN, "star"),
}
METHODS = {method: Mark(method_label(method), *_LOOKS[method]) for method in compare.METHODS}
SERIES = (BLUE, ORANGE, GREEN, PINK, RED, SKY, INDIGO, GREY)
