"""One colour and one shape for each fate, everywhere. The colours follow Okabe and Ito's."""

from typing import NamedTuple

from vqviz.wording.words import method_label

BLUE, ORANGE, PINK, GREEN = "#2f8fdd", "#e69f00", "#cc79a7", "#009e73"
RED, GREY, SKY, INDIGO = "#d55e00", "#8a8f98", "#56b4e9", "#6a5acd"


class Mark(NamedTuple):
    label: str
    colour: str
    shape: str


METHODS = {
    method: Mark(method_label(method), colour, shape)
    for method, colour, shape in (
        ("full", GREY, "circle"),
        ("pde", ORANGE, "diamond"),
        ("tie", BLUE, "x"),
        ("tie+pde", INDIGO, "cross"),
        ("fixed", PINK, "square"),
        ("kim-kang", RED, "square-open"),
        ("tie+pde+fixed", GREEN, "star"),
    )
}
SERIES = (BLUE, ORANGE, GREEN, PINK, RED, SKY, INDIGO, GREY)
