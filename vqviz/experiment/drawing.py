"""What a visitor has drawn and placed, as the text that their browser keeps for them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product

from vqviz.experiment.links import as_text, drawing_name
from vqviz.experiment.values import PARSERS

Numbers = tuple[float, ...]


@dataclass
class Drawing:
    points: Numbers = ()
    placed: dict[str, Numbers] = field(default_factory=dict)  # starting codewords, by data set

    def text(self) -> str:
        placed = {name: as_text(codewords) for name, codewords in self.placed.items()}
        return json.dumps({"version": 1, "points": as_text(self.points), "placed": placed})

    def completed(self, query: Mapping[str, str]) -> dict[str, str] | None:
        """A link with the points and codewords that its `drawing` stands for, if they are these."""
        for points, codewords in product((self.points, ()), (*self.placed.values(), ())):
            drawn = {
                key: value for key, value in (("points", points), ("codewords", codewords)) if value
            }
            if drawing_name(drawn) == query["drawing"]:
                return {**query, **{key: as_text(value) for key, value in drawn.items()}}
        return None


def read_drawing(text: str) -> Drawing:
    """Empty if the browser has nothing that can be read."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        stored = json.loads(text)
        placed = {str(name): PARSERS["codewords"](each) for name, each in stored["placed"].items()}
        return Drawing(PARSERS["points"](stored["points"]), placed)
    return Drawing()
