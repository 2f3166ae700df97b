"""The lessons as the files of a site. web/site.js reads them.

A page opened from a disk may not fetch, but it may load scripts. So each file of data is a script
that leaves its content on its own element. A file is named by its content: equal ones are stored
once, and a browser's cache never holds a stale one.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from importlib.resources import files as package_files
from pathlib import Path
from string import Template
from typing import Any

from vqviz.exports.prepared import Store, fill
from vqviz.lessons.lesson import Lesson, Screen
from vqviz.lessons.site.folder import as_zip, check_folder, write_site
from vqviz.lessons.site.screens import Runs, State, states_of
from vqviz.lessons.text import read_course
from vqviz.player import bundle
from vqviz.wording.glossary import TERMS

Progress = Callable[[float, str], None]  # the share that is done, and what is being done
WEB = Path(__file__).resolve().parent / "web"
RUNS_BYTES = 33 * 10**6  # leaves room under 40 MB for Plotly, the text and the player
SCREEN_BYTES = 3 * 10**6  # so that a short course makes a small site
FILE_BYTES = 100_000  # small parts share a file of about this size
MOST_WORK = 2 * 10**10  # enough to step through a photograph under two switches


def publish(
    folder: Path, lessons: Path | None = None, progress: Progress = lambda done, doing: None
) -> dict[str, bytes]:
    """Returns the files that it wrote."""
    check_folder(folder)
    files = site_files(lessons, progress)
    write_site(folder, files)
    return files


def zipped_site(folder: Path | None = None, progress: Progress = lambda done, doing: None) -> bytes:
    """Of the lessons in `folder`."""
    return as_zip(site_files(folder, progress))


def site_files(lessons: Path | None, progress: Progress) -> dict[str, bytes]:
    course = read_course(lessons, site=True)
    if problems := [lesson.problem for lesson in course.values() if lesson.problem]:
        raise ValueError("\n".join(problems))

    runs, states = Runs(), dict[str, list[list[State]]]()
    for done, (name, lesson) in enumerate(course.items()):
        progress(0.4 * done / len(course), f"Training for “{lesson.title}”")
        states[name] = [states_of(screen, runs) for screen in lesson.screens]
    screens = [screen for lesson in states.values() for screen in lesson]
    _answer_ahead(screens, runs, lambda done: progress(0.4 + 0.6 * done, "Recording the searches"))

    site = Site(runs.stores.values())
    outline = [site.lesson(name, lesson, states[name]) for name, lesson in course.items()]
    return site.with_page(outline)


def _answer_ahead(
    screens: list[list[State]], runs: Runs, progress: Callable[[float], None]
) -> None:
    players = [
        (state.store, state.store.wishes(state.setup, state.place, MOST_WORK))
        for screen in screens
        for state in screen
        if state.store
    ]
    limit = min(RUNS_BYTES, SCREEN_BYTES * len(screens))
    taken = sum(len(store.parts["trajectory"]) for store in runs.stores.values())
    fill(players, max(limit - taken, limit // 2), progress)


class Site:
    def __init__(self, stores: Iterable[Store]) -> None:
        self.files: dict[str, bytes] = {}
        self.indexes = {store: self._run(store) for store in stores}

    def lesson(self, name: str, lesson: Lesson, states: list[list[State]]) -> dict[str, Any]:
        screens = map(self._screen, lesson.screens, states)
        return {"name": name, "title": lesson.title, "screens": list(screens)}

    def with_page(self, lessons: list[dict[str, Any]]) -> dict[str, bytes]:
        course: dict[str, Any] = {"lessons": lessons, "glossary": _glossary()}
        if any(screen["hasChart"] for lesson in lessons for screen in lesson["screens"]):
            plotly = package_files("plotly") / "package_data" / "plotly.min.js"
            course["plotly"] = self._add(plotly.read_bytes())
        script = bundle.script("../../lessons/site/web/site.js")
        page = Template((WEB / "index.html").read_text("utf-8")).substitute(
            style=bundle.style() + (WEB / "site.css").read_text("utf-8"),
            script=self._add(f"{script}.openSite({json.dumps(course)});\n".encode()),
        )
        return self.files | {"index.html": page.encode()}

    def _screen(self, screen: Screen, states: list[State]) -> dict[str, Any]:
        return {
            "title": screen.title,
            "cases": [case.label for case in screen.cases],
            "hasSlider": screen.has_slider,
            "hasChart": bool(screen.chart),
            "asks": bool(screen.ask),
            "states": self._data([self._state(state) for state in states]),
        }

    def _state(self, state: State) -> dict[str, Any]:
        shown = {
            "case": state.case,
            "variant": state.variant,
            "flipped": state.flipped,
            "html": state.html,
            "charts": state.charts,
        }
        if not state.store:
            return shown
        can_escape = "escape" in state.setup["switches"]
        opening = state.store.opening(state.setup, state.place, can_escape)
        return shown | {"opening": opening, "index": self.indexes[state.store]}

    def _run(self, store: Store) -> str:
        """Writes its parts, and returns the file that says where each one is."""
        groups: dict[tuple[str, ...], list[dict[str, str]]] = defaultdict(lambda: [{}])
        for name, part in store.parts.items():
            files = groups[tuple(name.split("/")[:3])]  # of one kind, run and method
            if files[-1] and len(part) + sum(map(len, files[-1].values())) > FILE_BYTES:
                files.append({})
            files[-1][name] = part
        return self._data(
            {self._data(parts): list(parts) for files in groups.values() for parts in files}
        )

    def _data(self, content: Any) -> str:
        return self._add(f"document.currentScript.content = {json.dumps(content)};\n".encode())

    def _add(self, script: bytes) -> str:
        name = f"course/{hashlib.sha256(script).hexdigest()[:16]}.js"
        self.files[name] = script
        return name


def _glossary() -> list[tuple[str, str]]:
    """Each term as its pattern without the optional parts, such as "cell" for "cells?"."""
    optional = re.compile(r"\(\?:[^)]*\)\?|\(\?![^)]*\)|s\?|\\")
    terms = {optional.sub("", term).replace("|", ", "): TERMS[term] for term in TERMS}
    return sorted(terms.items(), key=lambda item: item[0].lower())
