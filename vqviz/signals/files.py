"""Reading and writing whole files, and where the bundled ones are."""

import logging
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from vqviz.limits import MAX_FILE_BYTES

Source = str | os.PathLike[str] | bytes | BinaryIO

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
        raise ValueError(f"The file is too large: the limit is {MAX_FILE_BYTES // 2**20} MB.")
    if not content:
        raise ValueError("The file is empty.")
    return content


def name_of(source: Source) -> str:
    """Empty for bytes."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(str(name)).name


def report(notes: Iterable[str], source: Source) -> None:
    """Logs what a reader left out or assumed. By default Python shows it on standard error."""
    name = name_of(source)
    for note in notes:
        logging.getLogger("vqviz").warning(f"{name}: {note}" if name else note)


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # such as /dev/stdout, which must stay
            target.write_bytes(content)
            return
        target = target.resolve()
        with _stopping_later(), tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / target.name
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def _stopping_later() -> Iterator[None]:
    """Holds SIGTERM back until the end, because it would skip all clearing up."""
    if threading.current_thread() is not threading.main_thread():  # only it may set a handler
        yield
        return
    received = []
    previous = signal.signal(signal.SIGTERM, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous or signal.SIG_DFL)
        if received:
            signal.raise_signal(signal.SIGTERM)
