"""What one visitor has chosen, drawn and uploaded. It outlives page changes."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from vqviz.experiment.links import read_link
from vqviz.experiment.settings import DEFAULTS, Settings, Upload
from vqviz.player.film import Film

UNDO_DEPTH = 40


@dataclass
class Slot:
    """One player's worth: a source's page, or the lesson's."""

    settings: Settings
    place: dict[str, Any] = field(default_factory=dict)  # where the player stands, as in a link
    undo: list[dict[str, Any]] = field(default_factory=list)
    goto: dict[str, Any] | None = None  # where to send the player; it obeys each token once
    opened: Upload | None = None  # a saved run on show in place of the settings
    shown: tuple[str, Film] | None = None  # the last good run, and its key
    answered: float | None = None  # the last of the player's requests
    edited: float | None = None  # and the last that was an edit

    def change(self, **changes: Any) -> None:
        if "data" in changes and "points" not in changes:  # another data set, not an edit
            self.undo = []
        name, settings = changes.pop("data", self.settings.data.name), self.settings
        settings = settings if name == settings.data.name else settings.with_data(name)
        self.settings, self.opened = settings.changed(**changes), None


@dataclass
class Visit:
    slots: dict[str, Slot]
    source: str  # the last one looked at, which the savings follow
    page: dict[str, Any]  # page-level keys of the link, such as the tab
    notices: list[str]  # to show once
    presenting: bool
    voices: dict[str, Any] = field(default_factory=dict)  # enrolled speakers' cepstra
    errors: list[str] = field(default_factory=list)  # to show once
    turn_to: str = ""  # a page to switch to
    status: Any = None
    name: str = field(default_factory=secrets.token_hex)


def visit() -> Visit:
    return st.session_state["visit"]


def begin(source: str | None) -> Visit:
    """The link is read once. From then on the browser keeps the address up to date."""
    if "visit" not in st.session_state:
        link = read_link(st.query_params.to_dict(), source)
        slots = {name: Slot(settings) for name, settings in DEFAULTS.items()}
        goto = {"token": "link", "place": link.position} if link.position else None
        slots[link.settings.data.source] = Slot(link.settings, goto=goto)
        presenting = link.page.pop("present", False)
        st.session_state["visit"] = Visit(
            slots, link.settings.data.source, link.page, link.complaints, presenting
        )
    visit().source = source or visit().source
    return visit()
