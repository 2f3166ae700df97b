"""The teacher's folder. Its one record, teacher.json, holds all that marking needs."""

import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from vqviz.homework.pruning import Question
from vqviz.homework.trace import Trace
from vqviz.signals.files import read_bytes, write_whole

RECORD, FORMAT, VERSION = "teacher.json", "vqviz-teacher", 1


@dataclass(frozen=True)
class Problems:
    trace: Trace
    questions: list[Question]
    vectors: list[list[int]]  # for the student's own LBG
    size: int
    our_distortion: float


@dataclass(frozen=True)
class Student:
    name: str
    id: str
    email: str
    page: str  # the file name of their sheet, and of their feedback
    code: str  # ties an answer file to its sheet, and tells nothing of the problems
    problems: Problems


@dataclass(frozen=True)
class Marks:
    box: int = 1
    question: int = 3
    program: int = 30


@dataclass(frozen=True)
class Assignment:
    secret: str
    marks: Marks
    students: list[Student]


_ASSIGNMENT = TypeAdapter(Assignment)


def load(folder: Path) -> Assignment:
    path = folder / RECORD
    if not path.is_file():
        raise ValueError(f"{folder} has no {RECORD}. Give the folder that vqviz assign made.")
    content, damaged = read_bytes(path), f"{path} is damaged. Restore it from a copy."
    try:
        record = json.loads(content)
        kind, version = record["format"], record["version"]
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(damaged) from error
    if (kind, version) != (FORMAT, VERSION):
        raise ValueError(f"{path} is {kind} version {version}, which needs a newer vqviz.")
    try:
        return _ASSIGNMENT.validate_python(record)
    except ValidationError as error:
        raise ValueError(damaged) from error


def save(folder: Path, assignment: Assignment) -> None:
    record = {"format": FORMAT, "version": VERSION} | _ASSIGNMENT.dump_python(assignment)
    write(folder / RECORD, json.dumps(record, ensure_ascii=False).encode())
    (folder / RECORD).chmod(0o600)


def write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"Cannot make the folder {path.parent}: {error.strerror}.") from error
    write_whole(path, content)
