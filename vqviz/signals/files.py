"""Where files come from, and how large they may be."""

import os
import tempfile
from pathlib import Path
from typing import BinaryIO

from vqviz.limits import MAX_FILE_BYTES

Source = str | os.PathLike[str] | bytes | BinaryIO

MAX_ROWS, MAX_COLUMNS = 5_000_000, 256

# The folder with app.py and assets/: inside the package when installed, above it in a checkout.
_PACKAGE = Path(__file__).resolve().parent.parent
HOME = _PACKAGE / "home" if (_PACKAGE / "home").is_dir() else _PACKAGE.parent
ASSETS = HOME / "assets"


def read_bytes(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                return read_bytes(file)
        except OSError as error:
            raise ValueError(f"Cannot open {source}: {error.strerror}.") from error
    if not isinstance(source, bytes | bytearray) and not hasattr(source, "read"):
        raise ValueError(f"Expected a path, bytes or an open file, not {type(source).__name__}.")
    read = source if isinstance(source, bytes | bytearray) else source.read(MAX_FILE_BYTES + 1)
    content = read.encode() if isinstance(read, str) else bytes(read)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError("The file is too large: the limit is 100 MB.")
    if not content:
        raise ValueError("The file is empty.")
    return content


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(path).resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / target.name
            draft.write_bytes(content)
            draft.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from error
