"""A lesson is a Markdown file: a # title, and a ## heading for each screen. See docs/lessons.md."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from vqviz.lessons.addresses import changed, read_shown
from vqviz.lessons.charts import CHARTS
from vqviz.lessons.folder import lesson_files
from vqviz.lessons.lesson import PLACEHOLDER, Case, Lesson, Line, Screen
from vqviz.lessons.questions import TOPICS
from vqviz.signals.files import read_bytes

HEADING = re.compile(r" {0,3}(##?)(?!#)\s*(.*)")
DIRECTIVE = re.compile(r" {0,3}((?i:show|ask|chart|case(?=.*\|))|case) *: *(.*)")
MISSPELT = re.compile(r"\w+:? +/\w*\?\S*")  # a word and an address, alone on a line
ONLY = re.compile(r"(?i)(app|site) only: *(.*)")


def read_course(folder: Path | None = None, site: bool = False) -> dict[str, Lesson]:
    """A lesson that cannot be read keeps its place, with its problem."""
    lessons = {}
    for name, path in lesson_files(folder).items():
        try:
            lessons[name] = read_lesson(path, site)
        except ValueError as error:
            lessons[name] = Lesson(path.name, [], str(error))
    return lessons


def read_lesson(path: Path, site: bool = False) -> Lesson:
    """As the app shows it, or as the published site does."""
    title, opening = "", list[Line]()
    sections: list[tuple[str, list[Line]]] = []
    for line in _lines(path, site):
        heading = None if line.is_code else HEADING.fullmatch(line.text)
        if heading and PLACEHOLDER.search(line.text):
            raise ValueError(f"{line.where}: A heading cannot hold a number. Put it in the text.")
        if heading and heading[1] == "##":
            sections.append((heading[2].strip(), []))
        elif heading and not title and not sections:
            title = heading[2].strip()
        else:
            (sections[-1][1] if sections else opening).append(line)
    if not sections:
        raise ValueError(f"{path.name} has no screens: start each with a line like “## Title”.")
    sections[0][1][:0] = opening
    screens, show = [], Line("/", path.name)
    for name, lines in sections:
        prose, directives = _sorted_out(lines)
        show = _single(directives, "show") or show
        screens.append(_screen(name, prose, show, directives))
    return Lesson(title or path.stem, screens)


def _lines(path: Path, site: bool) -> Iterator[Line]:
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path.name} is not in UTF-8. Save it in that encoding.") from error
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    in_code = False
    for number, line in enumerate(text.splitlines(), 1):
        if not in_code and (only := ONLY.fullmatch(line)):
            if only[1].lower() != ("site" if site else "app"):
                continue
            line = only[2]
        if re.fullmatch(r" *(```|~~~)[^`]*", line):
            in_code = not in_code
        yield Line(line, f"{path.name}, line {number}", in_code)


def _sorted_out(lines: list[Line]) -> tuple[list[Line], dict[str, list[Line]]]:
    """The prose, and what follows each directive's name."""
    prose: list[Line] = []
    directives: dict[str, list[Line]] = {"show": [], "ask": [], "chart": [], "case": []}
    for line in lines:
        if line.is_code:
            prose.append(line)
        elif match := DIRECTIVE.fullmatch(line.text):
            directives[match[1].lower()].append(Line(match[2].strip(), line.where))
        elif MISSPELT.fullmatch(line.text.strip()):
            raise ValueError(f"{line.where}: To show an address, begin the line with “show:”.")
        else:
            prose.append(line)
    return prose, directives


def _single(directives: Mapping[str, list[Line]], name: str) -> Line | None:
    lines = directives[name]
    if len(lines) > 1:
        raise ValueError(
            f"{lines[1].where}: A screen takes one “{name}:” line. Begin another with “## Title”."
        )
    return lines[0] if lines else None


def _screen(
    title: str, prose: list[Line], show: Line, directives: Mapping[str, list[Line]]
) -> Screen:
    with show.blamed():
        cases = [Case("", read_shown(show.text), show)]
    cases = [_case(line, show) for line in directives["case"]] or cases
    ask, chart = _single(directives, "ask"), _single(directives, "chart")
    alone = chart is not None and chart.text.lower().endswith(" alone")
    if ask and alone:
        raise ValueError(f"{ask.where}: A question needs the player. Take “alone” off the chart.")
    if chart:
        chart = _chosen(Line(chart.text.lower().removesuffix(" alone"), chart.where), CHARTS)
    return Screen(title, prose, cases, ask and _chosen(ask, TOPICS), chart, not alone)


def _case(line: Line, show: Line) -> Case:
    label, _, changes = (part.strip() for part in line.text.partition("|"))
    with line.blamed():
        if not label or not changes:
            raise ValueError("Write a label and an address, as in “case: Ring | /?data=ring”.")
        return Case(label, read_shown(changed(show.text, changes)), line)


def _chosen(line: Line, choices: Mapping[str, object]) -> Line:
    if line.text.lower() not in choices:
        raise ValueError(f"{line.where}: Write one of {', '.join(choices)}, not “{line.text}”.")
    return Line(line.text.lower(), line.where)
