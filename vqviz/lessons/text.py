"""Lessons are Markdown files: a # title, and a ## heading for each screen. See docs/teaching.md."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from vqviz.experiment.links import Link, read_address
from vqviz.lessons.questions import TOPICS
from vqviz.signals.files import ASSETS, read_bytes

FOLDER_VARIABLE = "VQVIZ_LESSONS"
DIRECTIVE = re.compile(r"^(show|ask|chart): *(.*?)\s*$", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{\{([a-z_]+)\}\}")


@dataclass(frozen=True)
class Screen:
    title: str
    prose: str
    link: Link  # what the player shows
    ask: str  # a question's topic, if any
    chart: bool  # whether the savings charts follow

    def filled(self, facts: Mapping[str, str]) -> str:
        if unknown := set(PLACEHOLDER.findall(self.prose)) - set(facts):
            raise ValueError(f"The screen {self.title!r} has no number called {min(unknown)}.")
        return PLACEHOLDER.sub(lambda match: facts[match[1]], self.prose)


@dataclass(frozen=True)
class Lesson:
    title: str
    screens: list[Screen]


def lesson_files() -> dict[str, Path]:
    """By the name that links use: the file's, less the number that sets its order."""
    folder = Path(os.environ.get(FOLDER_VARIABLE) or ASSETS / "lessons")
    files = {re.sub(r"^\d+-", "", path.stem): path for path in sorted(folder.glob("*.md"))}
    if not files:
        raise ValueError(f"There are no lessons (.md files) in {folder}.")
    return files


def read_lesson(path: Path) -> Lesson:
    text = read_bytes(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")
    head, *sections = re.split(r"^## +", text, flags=re.MULTILINE)
    if not sections:
        raise ValueError(f"{path.name} has no screens: start each with a line like '## Title'.")
    screens, address = [], "/"
    for section in sections:
        title, _, body = section.partition("\n")
        directives = dict(DIRECTIVE.findall(body))
        address = directives.get("show", address)
        link, ask = read_address(address), directives.get("ask", "")
        problems = link.complaints + [f"ask takes one of {', '.join(TOPICS)}."] * (
            ask not in ("", *TOPICS)
        )
        if problems:
            raise ValueError(f"{path.name}, screen {title.strip()!r}: {problems[0]}")
        prose = DIRECTIVE.sub("", body).strip()
        screens.append(Screen(title.strip(), prose, link, ask, "chart" in directives))
    return Lesson(head.strip().partition("\n")[0].lstrip("# ") or path.stem, screens)
