"""A question with its answer, as plain data. The player does the marking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Place = dict[str, Any]  # a link's position keys; "rival" opens the search at that codeword

INSTRUCTIONS = {
    "codewords": "Click them, in the picture or here.",
    "codeword": "Click one codeword, in the picture or here.",
    "number": "Pick the last component that is summed.",
    "point": "Click the place, or type it.",
}


@dataclass(frozen=True)
class Question:
    kind: str  # what an answer is: a key of INSTRUCTIONS
    prompt: str
    asked_at: Place
    revealed_at: Place
    solution: Sequence[float]  # the right options, or x and y
    working: Sequence[str]  # shown for a right answer, and for any point
    options: Sequence[int] = ()
    reasons: Mapping[int, str] = field(default_factory=dict)  # for an option that is got wrong
    tolerance: float = 0.0  # how far off a point may be
    table: Sequence[Sequence[str]] = ()
    vector: int | None = None  # what the picture points out
    codeword: int | None = None

    def public(self) -> dict[str, Any]:
        """What the player gets."""
        return {
            "kind": self.kind,
            "prompt": self.prompt,
            "instruction": INSTRUCTIONS[self.kind],
            "options": list(self.options),
            "table": [list(row) for row in self.table],
            "vector": self.vector,
            "codeword": self.codeword,
            "askedAt": self.asked_at,
            "revealedAt": self.revealed_at,
            "solution": list(self.solution),
            "tolerance": self.tolerance,
            "working": list(self.working),
            "reasons": {str(option): reason for option, reason in self.reasons.items()},
        }


def at(index: int, phase: str, **selection: int) -> Place:
    return {"pass": index, "phase": phase, **selection}
