"""Finding the lessons in a folder."""

import os
import re
from pathlib import Path

from vqviz.signals.files import ASSETS

FOLDER_VARIABLE = "VQVIZ_LESSONS"


def lesson_files(folder: Path | None = None) -> dict[str, Path]:
    """In order, by the name that links use: the file's, less the number that sets its order.

    Where that name is taken, the number stays in.
    """
    folder = folder or Path(os.environ.get(FOLDER_VARIABLE) or ASSETS / "lessons")
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.[mM][dD]"), key=_natural_order):
        names = (re.sub(r"^\d+-", "", path.stem), path.stem, path.name)
        files[next(name for name in names if name and name not in files)] = path
    if not files:
        raise ValueError(f"There are no lessons (.md files) in {folder}.")
    return files


def _natural_order(path: Path) -> list[str | int]:
    """9 comes before 10. Splitting puts the numbers at the odd places."""
    parts = re.split(r"(\d+)", path.name.lower())
    return [int(part) if k % 2 else part for k, part in enumerate(parts)]
