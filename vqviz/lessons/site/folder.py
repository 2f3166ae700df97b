"""Writing a site into a folder that may also hold the teacher's own files."""

import hashlib
import io
import time
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from vqviz.signals.files import write_whole

# After its heading, a line for each file that was published: its SHA-256, and its name.
RECORD = "vqviz-site.txt"
HEADING = "Files that vqviz published and may replace, version 1"
Record = set[tuple[str, str]]


def check_folder(folder: Path, names: Iterable[str] = ("index.html",)) -> None:
    """Refuses if publishing these files would overwrite any that it did not write."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give a folder.")
    record = _read_record(folder)
    for name in names:
        path = folder / name
        if (path.exists() or path.is_symlink()) and not _is_ours(folder, name, record):
            raise _in_the_way(path)


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Also removes what an earlier site no longer needs, unless someone has changed it."""
    try:
        check_folder(folder, files)
        old = _read_record(folder)
        new = _record_of(files)
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # First, so that the next try knows these files if this one is cut off.
        write_whole(folder / RECORD, _as_text(old | new))
        for name in sorted(files, key=lambda name: name == "index.html"):
            write_whole(folder / name, files[name])
        for _, name in old:
            if name not in files and _is_ours(folder, name, old):
                (folder / name).unlink()
        write_whole(folder / RECORD, _as_text(new))
    except OSError as error:
        raise ValueError(f"Cannot write {error.filename}: {error.strerror}.") from error


def as_zip(files: Mapping[str, bytes]) -> bytes:
    """With its record, so that a later site can be published over the unzipped one."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in {**files, RECORD: _as_text(_record_of(files))}.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o100644 << 16  # or a web server could not read it
            archive.writestr(entry, file, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def _record_of(files: Mapping[str, bytes]) -> Record:
    return {(_digest(content), name) for name, content in files.items()}


def _in_the_way(path: Path) -> ValueError:
    return ValueError(
        f"{path} was not written by vqviz, or has been changed since. "
        "Move it away, or publish into another folder."
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_ours(folder: Path, name: str, record: Record) -> bool:
    path = folder / name
    inside = path.resolve().is_relative_to(folder.resolve()) and not path.is_symlink()
    return inside and path.is_file() and (_digest(path.read_bytes()), name) in record


def _read_record(folder: Path) -> Record:
    path = folder / RECORD
    if not path.exists():
        return set()
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    if lines[:1] != [HEADING]:
        raise _in_the_way(path)
    return {(digest, name) for digest, _, name in (line.partition(" ") for line in lines[1:])}


def _as_text(record: Record) -> bytes:
    lines = [HEADING, *(f"{digest} {name}" for digest, name in sorted(record))]
    return "\n".join([*lines, ""]).encode()
