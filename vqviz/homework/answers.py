"""The files that a class handed in, in folders and zips and under any names."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import AwareDatetime, TypeAdapter

FORMAT, VERSION = "vqviz-answers", 1
MOST_BYTES, MOST_ZIP_BYTES = 2**20, 16 * 2**20  # of an answer file, and of a student's own zip
MOST_ZIPS_DEEP = 3
CLUTTER = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class Answers:
    sheet: str  # its code
    saved: AwareDatetime
    answers: dict[str, str]  # by box


@dataclass(frozen=True)
class Unusable:
    kind: str  # "Damaged" or "Foreign"
    why: str
    sheet: str = ""  # its code, if that can still be read


_ANSWERS = TypeAdapter(Answers)
Found = Iterator[tuple[str, Answers | Unusable]]


def handed_in(source: Path) -> Found:
    """Each file's name, and what it holds."""
    if not source.exists():
        raise ValueError(f"There is no folder or file called {source}.")
    paths = sorted(source.rglob("*")) if source.is_dir() else [source]
    for path in paths:
        if not path.is_file() or CLUTTER.fullmatch(path.name):
            continue
        name = path.relative_to(source.parent).as_posix()
        try:
            with path.open("rb") as file:
                start = file.read(MOST_BYTES + 1)
        except OSError as error:
            yield name, Unusable("Damaged", f"it cannot be opened: {error.strerror}")
            continue
        yield from _in_zip(name, path, 1) if _is_zip(start) else [(name, _read(start))]


def _is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\3\4", b"PK\5\6"))


def _in_zip(name: str, file: Path | io.BytesIO, depth: int) -> Found:
    """Nothing is unpacked to the disk, so the names inside can do no harm."""
    try:
        archive = zipfile.ZipFile(file)
    except Exception:  # a cut or altered zip raises many kinds
        yield name, Unusable("Damaged", "the zip cannot be opened")
        return
    with archive:
        if depth > MOST_ZIPS_DEEP or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            yield name, Unusable("Foreign", "it is not an answer file")  # such as a Word document
            return
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            if entry.is_dir() or CLUTTER.fullmatch(PurePosixPath(entry.filename).name):
                continue
            inner = f"{name}/{entry.filename}"
            try:
                with archive.open(entry) as member:
                    content = member.read(MOST_ZIP_BYTES)
            except Exception:  # each method of compression raises its own kind
                yield inner, Unusable("Damaged", "it cannot be unpacked, or needs a password")
                continue
            if _is_zip(content):
                yield from _in_zip(inner, io.BytesIO(content), depth + 1)
            else:
                yield inner, _read(content)


def _read(content: bytes) -> Answers | Unusable:
    text = content[:MOST_BYTES].decode(json.detect_encoding(content), "replace")
    if sheet := re.search(r'data-sheet="(\w+)"', text):
        return Unusable("Foreign", "it is the sheet itself, which holds no answers", sheet[1])
    if not content:
        return Unusable("Damaged", "it is empty")
    if FORMAT not in text:
        return Unusable("Foreign", "it is not an answer file")
    found = re.search(r'"sheet": *"(\w+)"', text)
    code = found[1] if found else ""
    try:
        version = json.loads(text)["version"]
        if version != VERSION:
            return Unusable("Foreign", "its version needs a newer vqviz", code)
        return _ANSWERS.validate_json(text)
    except (ValueError, TypeError, KeyError, RecursionError):
        return Unusable("Damaged", "it has been cut short or altered", code)
