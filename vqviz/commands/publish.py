"""vqviz publish."""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

from vqviz.commands.common import command


def add_to(commands: Any) -> None:
    add = command(commands, "publish", _publish, "write the lessons as a site that needs no server")
    add("folder", type=Path, help="where to write it; it opens at index.html")
    # With no default, so that `vqviz --lessons DIR publish` keeps its folder too.
    lessons = "a folder of your own lessons (default: the bundled course)"
    add("--lessons", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=lessons)


def _publish(options: argparse.Namespace) -> None:
    from vqviz.lessons.site.publishing import publish

    last_said, last_time = "", 0.0

    def progress(done: float, doing: str) -> None:
        nonlocal last_said, last_time
        if doing != last_said or time.monotonic() - last_time > 2:
            print(f"{done:4.0%} {doing}", file=sys.stderr)
            last_said, last_time = doing, time.monotonic()

    files = publish(options.folder, options.lessons, progress)
    size = sum(map(len, files.values())) / 10**6
    print(f"Wrote {len(files)} files, {size:.1f} MB. Open {options.folder / 'index.html'}")
