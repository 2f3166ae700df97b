"""The row of settings above a page."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from vqviz.experiment import settings as table
from vqviz.experiment import values
from vqviz.experiment.datasets import recording_names
from vqviz.experiment.links import as_text
from vqviz.lbg.rules import RULES, parse_method
from vqviz.lbg.starts import STARTS
from vqviz.limits import MAX_CODEWORDS
from vqviz.signals.audio import SPEAKERS
from vqviz.signals.toys import INTEGER_TOYS, TOYS
from vqviz.ui import uploads, work
from vqviz.ui.commands import switch_rule
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import saved_run, synced
from vqviz.wording.colours import METHODS
from vqviz.wording.narration import ESCAPE_SWITCH
from vqviz.wording.words import RIVAL_LABELS, START_LABELS, method_label

DATA_LABELS = {name: label for name, (label, _) in TOYS.items()} | SPEAKERS
DATA_LABELS |= {"drawn": "Your drawing", "upload": "Your upload", "all": "Four voices"}
STOP_LABELS = {"relative": "Relative drop", "absolute": "Absolute drop", "still": "Nothing moves"}
VERSUS_LABELS = {"": "Nothing"} | {method: mark.label for method, mark in METHODS.items()}
VERSUS_LABELS |= {start: f"Start: {START_LABELS[start]}" for start in STARTS} | RIVAL_LABELS


def row() -> Any:
    return st.container(key="controls", horizontal=True, vertical_alignment="bottom", gap="xsmall")


def _bound(
    slot: Slot, widget: Callable[..., Any], name: str, label: str, *args: Any, **more: Any
) -> None:
    def store(value: Any) -> None:
        with suppress(ValueError):  # a control gets the same check as a link
            slot.change(**{name: values.PARSERS[name](as_text(value))})
        if name == "start" and value == "placed":
            dimension = work.dataset(slot.settings.data).vectors.shape[1]
            slot.change(size=len(slot.settings.training.codewords) // dimension)

    key = f"{slot.settings.data.source}-{name}"
    synced(widget, key, slot.settings.value(name), store, label, *args, **more)


def _select(slot: Slot, name: str, label: str, labels: dict[Any, str], **more: Any) -> None:
    value = slot.settings.value(name)
    if name == "which" and value not in labels:  # as the data set itself is loaded
        slot.change(which=len(labels) - 1)
    elif value not in labels:  # a link may name a method that is not on the list
        labels = labels | {value: method_label(value)}
    look = {"format_func": labels.get, "filter_mode": None}
    _bound(slot, st.selectbox, name, label, list(labels), **look, **more)


def data(slot: Slot, labelled: bool = True) -> None:
    settings = slot.settings
    absent = {"drawn": not settings.data.points, "upload": not settings.data.uploads}
    names = [
        name
        for name in table.DATA[settings.data.source]
        if not absent.get(name) or name == settings.data.name
    ]
    labels = {name: DATA_LABELS.get(name, name.capitalize()) for name in names}
    _select(
        slot,
        "data",
        "Data",
        labels,
        width=190,
        label_visibility="visible" if labelled else "collapsed",
    )
    uploads.button(slot)
    if (
        settings.data.source == "image"
        and settings.data.name == "upload"
        and len(settings.data.uploads) > 1
    ):
        _select(
            slot,
            "which",
            "Image",
            dict(enumerate(u.name for u in settings.data.uploads)),
            width=130,
        )


def shape(slot: Slot) -> None:
    """What makes the vectors: how many points, what blocks, or which recording is shown."""
    settings = slot.settings
    if settings.data.source == "image":
        blocks = {block: block.replace("x", "×") for block in table.BLOCKS}
        _select(
            slot, "block", "Block", blocks, width=90, help="Rows × columns of pixels in a vector"
        )
        _bound(slot, st.toggle, "colour", "Colour")
    elif settings.data.source == "speech":
        _select(
            slot,
            "which",
            "Recording shown",
            dict(enumerate(recording_names(settings.data))),
            width=150,
        )
    else:
        given = settings.data.name not in TOYS or settings.data.name in INTEGER_TOYS
        if not given:
            _bound(slot, st.number_input, "count", "Points", 2, table.MAX_COUNT, step=100, width=90)
        if settings.data.name == "correlated":
            _bound(slot, st.slider, "correlation", "Correlation", -1.0, 1.0, step=0.01, width=140)


def codebook(slot: Slot) -> None:
    settings = slot.settings
    placed = settings.training.start == "placed"
    _bound(slot, st.number_input, "size", "Codewords", 1, MAX_CODEWORDS, width=90, disabled=placed)
    starts = {
        name: label
        for name, label in START_LABELS.items()
        if name != "placed" or settings.training.codewords
    }
    _select(slot, "start", "Start", starts, width=165)
    _bound(slot, st.toggle, "escape", "Escape", help=ESCAPE_SWITCH["summary"])


def more(slot: Slot, experiments: bool = True) -> None:
    """The rare settings. The popover's contents are made only while it is open."""
    settings = slot.settings
    folded = st.popover("Advanced", key=f"{settings.data.source}-more", on_change="rerun")
    if not folded.open:
        return
    number = partial(_bound, slot, st.number_input)
    with folded, st.container(width=440):
        left, right = st.columns(2)
        with left:
            number("seed", "Seed", 0, table.MAX_SEED, help="For toy sets and random starts")
            _select(slot, "stop", "Stop when", STOP_LABELS)
            number("iterations", "Most iterations", 1, table.MAX_ITERATIONS)
        with right:
            still = settings.training.stop == "still"
            number("delta", "Split δ", 1e-100, format="%g", placeholder="1% of the spread")
            number("tolerance", "Drop under", 0.0, format="%g", step=1e-4, disabled=still)
            number("alpha", "Kim–Kang's α", 0.0, format="%g", placeholder="from the run")
        _bound(slot, st.toggle, "refine", "Iterate after every split, as Linde, Buzo & Gray do")
        if experiments:
            label = "TIE's factor: below 4 it makes mistakes"
            _bound(slot, st.slider, "factor", label, 1.0, 4.0, step=0.25)
        if experiments and settings.data.source == "points":
            _select(slot, "versus", "Show beside it", VERSUS_LABELS)


def approximate_rules(slot: Slot) -> None:
    """The exact ones are switched in the player."""
    on = parse_method(slot.settings.rules.method).names
    for name, rule in RULES.items():
        if not rule.exact:
            key, store = f"{slot.settings.data.source}-{name}", partial(switch_rule, slot, name)
            synced(st.toggle, key, name in on, store, rule.label, help=rule.summary)


def smaller_copy(slot: Slot, reduced: str) -> None:
    if reduced or (slot.settings.data.whole and slot.settings.data.name == "upload"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(reduced or "All of the upload.", width="content")
            _bound(slot, st.toggle, "whole", "Use the whole (slower)")


def player_row(slot: Slot) -> None:
    """A beginner sees only the data. The player's More button brings the rest."""
    with row():
        if slot.opened:
            saved_run(slot)
            return
        data(slot, labelled=visit().expanded)
        if not visit().expanded:
            st.space("stretch")
            st.button(
                "Start lesson 1",
                key="to-lessons",
                on_click=_to_first_lesson,
                icon=":material/school:",
            )
            return
        shape(slot)
        codebook(slot)
        approximate_rules(slot)
        more(slot)
        uploads.own_data(slot)


def _to_first_lesson() -> None:
    for key in ("lesson", "screen", "case", "question", "lessons-tab"):
        visit().page.pop(key, None)
    visit().turn_to = "lessons"
