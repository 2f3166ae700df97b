"""What the subcommands share."""

import argparse
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vqviz.lbg.record.passes import Pass

Handler = Callable[[argparse.Namespace], None]


def command(commands: Any, name: str, run: Handler, summary: str) -> Any:
    """Adds a subcommand, and returns its `add_argument`."""
    each = commands.add_parser(name, help=summary, description=summary)
    each.set_defaults(run=run)
    return each.add_argument


class Progress:
    """A line on standard error for every second of work."""

    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, p: "Pass") -> None:
        if time.monotonic() - self.last > 1:
            doing = "splitting" if p.phase == "split" else f"iteration {p.iteration}"
            print(f"{len(p.vectors):,} vectors, {p.size} codewords: {doing}", file=sys.stderr)
            self.last = time.monotonic()
