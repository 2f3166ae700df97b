"""What one visitor has chosen, drawn and uploaded. It outlives page changes."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from vqviz.experiment.drawing import Drawing
from vqviz.experiment.links import TOO_MANY, read_link
from vqviz.experiment.settings import DEFAULTS, Settings, Upload

Values = dict[str, Any]  # settings, by their keys in links


class Stroke(NamedTuple):
    before: Values
    after: Values
    kept: tuple[float, ...]  # the points that the browser was keeping until then


@dataclass
class Slot:
    """One player's worth: a source's page, or the lesson's."""

    settings: Settings
    place: dict[str, Any] = field(default_factory=dict)  # where the player stands, as in a link
    undo: list[Stroke] = field(default_factory=list)
    remark: str = ""  # for the player to say once, where it moves nothing on the page
    start_name: str = ""  # in a lesson, what placed codewords are kept under
    goto: dict[str, Any] | None = None  # where to send the player; it obeys each token once
    opened: Upload | None = None  # a saved run on show in place of the settings
    last_good: Settings | None = None  # shown while the settings cannot be trained on
    sent: str = ""  # the trajectory that the browser should have by now
    obeyed: int = 0  # the last of the player's commands
    file: dict[str, Any] | None = None  # one that the player has asked for, and not yet fetched

    def change(self, **changes: Any) -> None:
        name, settings = changes.pop("data", self.settings.data.name), self.settings
        if name != settings.data.name:
            settings, self.undo = settings.with_data(name), []
            if placed := visit().drawing.placed.get(name):
                settings = settings.changed(codewords=placed)
                if settings.training.start == "placed":
                    settings = settings.changed(size=len(placed) // 2)
        self.settings, self.opened = settings.changed(**changes), None

    @property
    def empty(self) -> bool:
        """Whether it is a drawing with no points."""
        data = self.settings.data
        return data.name == "drawn" and not data.points and not self.opened


@dataclass
class Visit:
    slots: dict[str, Slot] = field(
        default_factory=lambda: {name: Slot(each) for name, each in DEFAULTS.items()}
    )
    source: str = "points"  # the last one looked at, which the savings follow
    path: str | None = None  # of the page on show
    page: dict[str, Any] = field(
        default_factory=dict
    )  # page-level keys of the link, such as the tab
    presenting: bool = False
    expanded: bool = False  # whether the rarer controls are in sight
    drawing: Drawing = field(default_factory=Drawing)
    has_drawn: bool = False  # in this visit, so that the browser should keep it
    restored: bool = False  # whether the browser has sent what it had kept
    unread: dict[str, str] | None = None  # a link that waits for the browser's drawing
    played: set[str] = field(default_factory=set)  # the sources whose player has been drawn
    answers: dict[str, bool] = field(default_factory=dict)  # the first given to each question
    voices: dict[str, Any] = field(default_factory=dict)  # enrolled speakers' cepstra
    notices: list[str] = field(default_factory=list)  # to show once
    errors: list[str] = field(default_factory=list)  # to show once
    said: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    turn_to: str = ""  # a page to switch to
    status: Any = None
    name: str = field(default_factory=secrets.token_hex)

    def follow(self, query: Mapping[str, str], source: str | None) -> None:
        link = read_link(query, source)
        self.source, self.page = link.settings.data.source, link.page
        goto = {"token": "link", "place": link.position} if link.position else None
        self.slots[self.source] = Slot(link.settings, goto=goto)
        self.presenting, self.expanded = (
            self.page.pop("present", False),
            self.page.pop("more", False),
        )
        self.notices += link.complaints

    def note_what_is_said(self) -> None:
        self.said = list(self.notices), list(self.errors)

    def say_again(self) -> None:
        """For a run of the page that the visitor did not ask for, which must hide no message."""
        self.notices, self.errors = map(list, self.said)

    def restore(self, drawing: Drawing, source: str | None) -> None:
        """Takes in what the browser has kept. A link's own points and codewords come first."""
        self.drawing, self.restored = drawing, True
        self.say_again()
        self.slots.pop("lesson", None)  # it is made again, with the student's own start
        if self.unread:
            whole = drawing.completed(self.unread)
            self.follow(whole or self.unread, source)
            self.notices, self.unread = self.notices if whole else [TOO_MANY], None
        slot = self.slots["points"]
        data, training = slot.settings.data, slot.settings.training
        slot.settings = slot.settings.changed(
            points=data.points if data.name == "drawn" else drawing.points,
            codewords=training.codewords or drawing.placed.get(data.name, ()),
        )


def visit() -> Visit:
    return st.session_state["visit"]


def begin(path: str, source: str | None) -> Visit:
    """The link is read once. From then on the browser keeps the address up to date."""
    if "visit" not in st.session_state:
        st.session_state["visit"], query = Visit(), st.query_params.to_dict()
        if "drawing" in query:
            visit().unread = query
        else:
            visit().follow(query, source)
    here = visit()
    if path != here.path:  # a page's player is made anew
        for slot in here.slots.values():
            slot.sent = ""
    here.path, here.source = path, source or here.source
    return here
