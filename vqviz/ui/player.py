"""The player on a page."""

from typing import Any

import streamlit as st

from vqviz.experiment.links import TOOLS, write_link
from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment, run_experiment
from vqviz.experiment.settings import DEFAULTS, Settings
from vqviz.lessons.questions import Question
from vqviz.player import bundle
from vqviz.player.film import Film, make_film
from vqviz.ui import uploads, work
from vqviz.ui.replies import Message, reply_to
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import plain


@st.cache_resource(max_entries=2, show_spinner=False)
def _component(entry: str) -> Any:
    script = f"{bundle.script(f'{entry}.js')}\nexport default loaded.default;"
    return st.components.v2.component(f"vqviz_{entry}", js=script, css=bundle.style())


def keep_address(settings: Settings | None, **page: Any) -> None:
    """For a page without a player."""
    if visit().presenting:
        st.button("Leave presenter mode", on_click=setattr, args=(visit(), "presenting", False))
    query, _ = write_link(settings, present=visit().presenting, **page)
    _component("address")(data={"query": query, "visit": visit().name}, key="address")


def experiment_of(settings: Settings) -> Experiment:
    return film_of(settings).experiment


def current_experiment(slot: Slot) -> Experiment:
    """What a slot shows: its saved run if one is open, and otherwise its settings."""
    return current_film(slot).experiment


def film_of(settings: Settings) -> Film:
    def compute() -> Film:
        with work.working("Training") as progress:
            return make_film(run_experiment(settings, work.dataset(settings.data), progress))

    return work.remembered(("film", _key(settings)), compute)


def _key(settings: Settings) -> str:
    return repr((settings.data.key, settings.training, settings.rules, settings.versus))


def current_film(slot: Slot) -> Film:
    """If the settings cannot be trained on, says why and keeps the last good run."""
    key = slot.opened.digest if slot.opened else _key(slot.settings)
    if not slot.shown or slot.shown[0] != key:
        try:
            slot.shown = (
                key,
                uploads.saved_film(slot.opened) if slot.opened else film_of(slot.settings),
            )
        except ValueError as error:
            st.error(plain(error))
            slot.shown = slot.shown or ("", film_of(DEFAULTS[slot.settings.data.source]))
    return slot.shown[1]


@st.fragment
def show_player(name: str, page: Message, question: Question | None = None) -> None:
    """A fragment, so that a click on the player runs nothing else. `page` joins the link."""
    slot, key = visit().slots[name], f"player-{name}"
    film = current_film(slot)
    request = (st.session_state.get(key) or {}).get("request") or {}
    reply = reply_to(request, slot, film, question)

    settings, in_lesson = slot.settings, name == "lesson"
    linked = settings.changed(data="upload") if slot.opened else settings
    query, warning = write_link(None if in_lesson else linked, present=visit().presenting, **page)
    # In a lesson, drawing would part the picture from the prose, unless the screen asks for it.
    invited = not in_lesson or "tool" in (slot.goto or {})["place"]
    drawable = (
        invited
        and not slot.opened
        and not (settings.data.standardise and settings.data.name == "upload")
    )
    rules_apart = settings.changed(rules="", factor=4.0, alpha=None)
    message: Message = {
        "key": film.key,
        "film": None if request.get("film") == film.key else film.content,
        "reply": reply,
        "edited": slot.edited,
        "visit": visit().name,
        "slot": name,
        "data": film.key if slot.opened else settings.data.key,
        "course": film.key if slot.opened else _key(rules_apart),
        "goto": slot.goto,
        "question": question and slot.goto and question.public() | {"id": slot.goto["token"]},
        "tools": [] if question else TOOLS if drawable else TOOLS[:2],
        "present": visit().presenting,
        "positioned": not in_lesson,
        "query": query,
        "warning": warning,
    }
    _component("streamlit")(data=pack(message), key=key, on_request_change=lambda: None)
