"""The row of settings above a page."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from vqviz.experiment import settings as table
from vqviz.experiment import values
from vqviz.experiment.datasets import recording_names
from vqviz.experiment.links import as_text
from vqviz.lbg.options import MAX_SIZE
from vqviz.lbg.starts import STARTS
from vqviz.signals.audio import SPEAKERS
from vqviz.signals.toys import INTEGER_TOYS, TOYS
from vqviz.ui import uploads
from vqviz.ui.state import Slot
from vqviz.ui.widgets import plain, synced
from vqviz.wording.colours import METHODS
from vqviz.wording.words import RULE_LABELS, START_LABELS, method_label

DATA_LABELS = {name: label for name, (label, _) in TOYS.items()} | SPEAKERS
DATA_LABELS |= {"drawn": "Your drawing", "upload": "Your upload", "all": "Four voices"}
STOP_LABELS = {"relative": "Relative drop", "absolute": "Absolute drop", "still": "Nothing moves"}
VERSUS_LABELS = {"": "Nothing"} | {method: mark.label for method, mark in METHODS.items()}
VERSUS_LABELS |= {start: f"Start: {START_LABELS[start]}" for start in STARTS}


def row() -> Any:
    return st.container(key="controls", horizontal=True, vertical_alignment="bottom", gap="xsmall")


def _bound(
    slot: Slot, widget: Callable[..., Any], name: str, label: str, *args: Any, **more: Any
) -> None:
    def store(value: Any) -> None:
        with suppress(ValueError):  # a control gets the same check as a link
            slot.change(**{name: values.PARSERS[name](as_text(value))})

    key = f"{slot.settings.data.source}-{name}"
    synced(widget, key, slot.settings.value(name), store, label, *args, **more)


def _select(slot: Slot, name: str, label: str, labels: dict[Any, str], **more: Any) -> None:
    labels = {**labels, slot.settings.value(name): labels.get(slot.settings.value(name), "Other")}
    _bound(
        slot,
        st.selectbox,
        name,
        label,
        list(labels),
        format_func=labels.get,
        filter_mode=None,
        **more,
    )


def data(slot: Slot) -> None:
    settings = slot.settings
    absent = {"drawn": not settings.data.points, "upload": not settings.data.uploads}
    names = [name for name in table.DATA[settings.data.source] if not absent.get(name)]
    labels = {name: DATA_LABELS.get(name, name.capitalize()) for name in names}
    _select(slot, "data", "Data", labels, width=160)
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


def codebook(slot: Slot) -> None:
    settings = slot.settings
    placed = settings.training.start == "placed"
    _bound(slot, st.number_input, "size", "Codewords", 1, MAX_SIZE, width=90, disabled=placed)
    starts = {
        name: label
        for name, label in START_LABELS.items()
        if name != "placed" or settings.training.codewords
    }
    _select(slot, "start", "Start", starts, width=165)


def rules(slot: Slot) -> None:
    chosen = [rule for rule in RULE_LABELS if rule in slot.settings.rules.method.split("+")]

    def store(names: list[str]) -> None:
        if "fixed" in names and "kim-kang" in names:  # the one just pressed replaces the other
            names = [name for name in names if name not in {"fixed", "kim-kang"} & set(chosen)]
        slot.change(rules=values.method("+".join(names) or "full"))

    synced(
        st.segmented_control,
        f"{slot.settings.data.source}-rules",
        chosen,
        store,
        "Elimination rules",
        list(RULE_LABELS),
        selection_mode="multi",
        format_func=method_label,
        help=(
            "TIE: triangle-inequality elimination. PDE: partial distortion elimination. Fixed: skip"
            " codewords that did not move, exactly. Kim–Kang: the same idea as published, which can"
            " change the result. With none, it is full search."
        ),
    )


def more(slot: Slot, experiments: bool = True) -> None:
    """The rare settings. The popover's contents are made only while it is open."""
    settings = slot.settings
    folded = st.popover("More", key=f"{settings.data.source}-more", on_change="rerun")
    if not folded.open:
        return
    with folded, st.container(width=440):
        left, right = st.columns(2)
        with left:
            _bound(
                slot,
                st.number_input,
                "seed",
                "Seed",
                0,
                table.MAX_SEED,
                help="For toy sets and random starts",
            )
            _select(slot, "stop", "Stop when", STOP_LABELS)
            _bound(slot, st.number_input, "iterations", "Most iterations", 1, table.MAX_ITERATIONS)
        with right:
            _bound(
                slot,
                st.number_input,
                "delta",
                "Split δ",
                1e-100,
                format="%g",
                placeholder="1% of the spread",
            )
            _bound(
                slot,
                st.number_input,
                "tolerance",
                "Drop under",
                0.0,
                format="%g",
                step=1e-4,
                disabled=settings.training.stop == "still",
            )
            _bound(
                slot,
                st.number_input,
                "alpha",
                "Kim–Kang's α",
                0.0,
                format="%g",
                placeholder="from the run",
            )
        _bound(slot, st.toggle, "refine", "Iterate after every split, as Linde, Buzo & Gray do")
        if experiments:
            _bound(
                slot,
                st.slider,
                "factor",
                "TIE's factor: below 4 it makes mistakes",
                1.0,
                4.0,
                step=0.25,
            )
        if experiments and settings.data.source == "points":
            _select(slot, "versus", "Play in lockstep with", VERSUS_LABELS)


def smaller_copy(slot: Slot, reduced: str) -> None:
    if reduced or (slot.settings.data.whole and slot.settings.data.name == "upload"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(reduced or "All of the upload.", width="content")
            _bound(slot, st.toggle, "whole", "Use the whole (slower)")


def player_row(slot: Slot) -> None:
    with row():
        if slot.opened:
            st.markdown(plain(f"The saved run {slot.opened.name}"), width="content")
            st.button("Close it", on_click=slot.change)
            return
        data(slot)
        shape(slot)
        codebook(slot)
        rules(slot)
        more(slot)
        uploads.own_data(slot)
