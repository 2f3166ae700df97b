"""What the subcommands share."""

import argparse
import glob
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vqviz.lbg.record.passes import Pass

Handler = Callable[[argparse.Namespace], None]

# Written out, because the table of starts loads numba. A test keeps the two alike.
STARTS = "split, principal, random, first, kmeans++"


def command(commands: Any, name: str, run: Handler, summary: str) -> Any:
    """Adds a subcommand, and returns its `add_argument`."""
    each = commands.add_parser(name, help=summary, description=summary)
    each.set_defaults(run=run)
    return each.add_argument


def expanded(paths: Iterable[Path]) -> list[Path]:
    """With each pattern such as *.wav replaced by its files, which Windows shells leave to us."""
    found = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")  # on Windows, brackets are part of a name
        matches = [] if path.exists() else sorted(glob.glob(pattern))
        found += [Path(match) for match in matches] or [path]
    return found


def check_output(output: Path, *inputs: Path) -> None:
    """Refuses before the work is done."""
    if not output.parent.is_dir():
        raise ValueError(f"Cannot write {output}: there is no folder {output.parent}.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise ValueError("The output would overwrite the input. Give it another name.")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts a file's name before any message about it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error


class Progress:
    """A line on standard error for every second of work."""

    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, p: "Pass") -> None:
        if time.monotonic() - self.last > 1:
            from vqviz.wording.words import counted

            sizes = f"{counted(len(p.vectors), 'vector')}, {counted(p.size, 'codeword')}"
            doing = "splitting" if p.phase == "split" else f"iteration {p.iteration}"
            print(f"{sizes}: {doing}", file=sys.stderr)
            self.last = time.monotonic()
