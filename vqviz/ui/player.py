"""The player on a page, and the answers to what it asks. player/streamlit.js is the other end."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import streamlit as st

from vqviz.lbg.options import as_codebook, as_vectors
from vqviz.ui import uploads, work
from vqviz.ui.state import UNDO_DEPTH, Slot, visit
from vqviz.ui.widgets import plain
from vqviz.views import bundle, inspection, sheets
from vqviz.views.datasets import DATA_FIELDS
from vqviz.views.film import Film, make_film
from vqviz.views.links import TOOLS, write_link
from vqviz.views.saved import scene_file
from vqviz.views.scene import stage
from vqviz.views.settings import DEFAULTS, MAX_COUNT, Settings, flat
from vqviz.views.web_page import web_page
from vqviz.views.wire import pack

if TYPE_CHECKING:
    from vqviz.lessons.questions import Question

Message = dict[str, Any]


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


def film_of(settings: Settings) -> Film:
    def compute() -> Film:
        with work.working("Training") as progress:
            return make_film(stage(settings, work.dataset(settings), progress))

    return work.remembered("film", settings, compute)


def current_film(slot: Slot) -> Film:
    """If the settings cannot be trained on, says why and keeps the last good run."""
    key = slot.opened.digest if slot.opened else slot.settings.key
    if not slot.shown or slot.shown[0] != key:
        try:
            slot.shown = (
                key,
                uploads.saved_film(slot.opened) if slot.opened else film_of(slot.settings),
            )
        except ValueError as error:
            st.error(plain(error))
            slot.shown = slot.shown or ("", film_of(DEFAULTS[slot.settings.source]))
    return slot.shown[1]


@st.fragment
def show_player(name: str, film: Film, page: Message, question: "Question | None" = None) -> None:
    """A fragment, so that a click on the player runs nothing else. `page` joins the link."""
    slot, key = visit().slots[name], f"player-{name}"
    request = (st.session_state.get(key) or {}).get("request") or {}
    reply = None
    if request.get("film") == film.key and request["id"] != st.session_state.get("answered"):
        st.session_state["answered"] = request["id"]
        try:
            reply = _answer(request, slot, film, question)
        except ValueError as error:
            reply = {"problem": str(error)}

    settings, in_lesson = slot.settings, name == "lesson"
    linked = replace(settings, data="upload") if slot.opened else settings
    query, warning = write_link(None if in_lesson else linked, present=visit().presenting, **page)
    invited = not in_lesson or "tool" in (slot.goto or {}).get(
        "place", {}
    )  # or the prose would lie
    drawable = invited and not (slot.opened or settings.standardise)
    rules_apart = replace(settings, rules="", factor=4.0, alpha=None)
    message: Message = {
        "key": film.key,
        "film": None if request.get("film") == film.key else film.content,
        "reply": None if reply is None else reply | {"id": request["id"]},
        "visit": visit().name,
        "slot": name,
        "data": film.key if slot.opened else settings.only(*DATA_FIELDS).key,
        "course": film.key if slot.opened else rules_apart.key,
        "goto": slot.goto,
        "question": question and slot.goto and question.public() | {"id": slot.goto["token"]},
        "tools": [] if question else TOOLS if drawable else TOOLS[:2],
        "present": visit().presenting,
        "positioned": not in_lesson,
        "query": query,
        "warning": warning,
    }
    _component("streamlit")(data=pack(message), key=key, on_request_change=lambda: None)


def _answer(request: Message, slot: Slot, film: Film, question: "Question | None") -> Message:
    match request["kind"]:
        case "search":
            return {
                "search": inspection.inspect(
                    film, request["reel"], request["frame"], request["vector"]
                )
            }
        case "probe":
            return {
                "search": inspection.probe(
                    film, request["reel"], request["frame"], request["probe"]
                )
            }
        case "file":
            name, content = _file(request, film)
            return {"name": name, "file": content}
        case "answer" if question:
            return {"marking": question.mark(request["answer"])}
        case "present":
            visit().presenting = bool(request["on"])
        case "edit":
            _edit(request, slot)
        case "undo" if slot.undo:
            slot.change(**slot.undo.pop())
        case _:
            return {}
    st.rerun()


def _edit(request: Message, slot: Slot) -> None:
    settings = slot.settings
    if "codewords" in request:
        codebook = as_codebook(as_vectors(request["codewords"]).reshape(-1, 2), 2)
        changes = {"start": "placed", "codewords": flat(codebook), "size": len(codebook)}
    else:
        points = flat(as_vectors(request["points"][: 2 * MAX_COUNT]))
        changes = {"data": "drawn", "points": points}
    names = ("data", "points", "start", "codewords", "size", "delta")
    before = {name: getattr(settings, name) for name in names}
    slot.undo = [*slot.undo[-UNDO_DEPTH:], before]
    slot.change(**before | changes)


def _file(request: Message, film: Film) -> tuple[str, bytes]:
    run = film.scene.runs[request["reel"]]
    match request["file"]:
        case "page":
            return "vqviz.html", web_page(film, request["place"]).encode()
        case "run":
            return "vqviz.vqrun", scene_file(film.scene)
        case "decisions":
            return sheets.decision_log(run, request["frame"])
        case "trace":
            return "trace.csv", sheets.trace_csv(run)
    return "codebook.csv", sheets.codebook_csv(run.codebook, film.scene.dataset.axes)
