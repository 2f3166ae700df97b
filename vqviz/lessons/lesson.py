"""A lesson, once it has been read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from vqviz.experiment.links import Link
from vqviz.lessons.addresses import suggestion

PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z][\w -]*\w) *\}\}")


class Line(NamedTuple):
    text: str
    where: str  # the file and the line's number
    is_code: bool = False

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever goes wrong in the block is reported at this line."""
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.where}: {error}") from error


class Case(NamedTuple):
    label: str
    link: Link
    line: Line


@dataclass(frozen=True)
class Screen:
    title: str
    prose: list[Line]
    cases: list[Case]  # what the player shows; without `case:` lines there is one, with no label
    ask: Line | None  # its text is a question's topic
    chart: Line | None  # its text is a key of CHARTS
    has_player: bool

    @property
    def link(self) -> Link:
        return self.cases[0].link

    @property
    def has_slider(self) -> bool:
        """Cases whose labels are all numbers are chosen with a slider, and others by buttons."""
        return all(re.fullmatch(r"[-−]?\d[\d.,]*", case.label) for case in self.cases)

    @property
    def fact_names(self) -> set[str]:
        return {_name(match) for line in self.prose for match in PLACEHOLDER.finditer(line.text)}

    def filled(self, facts: Mapping[str, str]) -> str:
        def value(match: re.Match[str]) -> str:
            if _name(match) not in facts:
                advice = suggestion(_name(match), facts)
                raise ValueError(f"This screen has no number called {match[1]}. {advice}")
            return facts[_name(match)]

        lines = []
        for line in self.prose:
            with line.blamed():
                lines.append(PLACEHOLDER.sub(value, line.text))
        return "\n".join(lines).strip()


@dataclass(frozen=True)
class Lesson:
    title: str
    screens: list[Screen]
    problem: str = ""  # why it could not be read; then it has no screens


def _name(placeholder: re.Match[str]) -> str:
    return re.sub("[ -]", "_", placeholder[1].lower())
