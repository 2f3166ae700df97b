"""One colour and one shape for each fate, everywhere. The colours follow Okabe and Ito's."""

from typing import NamedTuple

BLUE, ORANGE, PURPLE, GREEN = "#2f8fdd", "#e69f00", "#cc79a7", "#009e73"
RED, GREY, SKY, INDIGO = "#d55e00", "#8a8f98", "#56b4e9", "#6a5acd"


class Mark(NamedTuple):
    label: str
    colour: str
    shape: str


FATES = {
    "start": Mark("start", GREEN, "star"),
    "closer": Mark("closer", RED, "triangle-up"),
    "farther": Mark("farther", GREY, "circle"),
    "cut_pde": Mark("cut by PDE", ORANGE, "diamond"),
    "cut_tie": Mark("cut by TIE", BLUE, "x"),
    "cut_fixed": Mark("cut as fixed", PURPLE, "square"),
}
METHODS = {
    "full": Mark("Full search", GREY, "circle"),
    "pde": Mark("PDE", ORANGE, "diamond"),
    "tie": Mark("TIE", BLUE, "x"),
    "tie+pde": Mark("TIE + PDE", INDIGO, "cross"),
    "fixed": Mark("Fixed", PURPLE, "square"),
    "kim-kang": Mark("Kim–Kang (approximate)", RED, "square-open"),
    "tie+pde+fixed": Mark("TIE + PDE + fixed", GREEN, "star"),
}
SERIES = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, INDIGO, GREY)
