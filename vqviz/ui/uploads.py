"""Taking in the visitor's own data. Nothing replaces what they had until it has been read."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from vqviz.experiment.cost import Cost
from vqviz.experiment.datasets import table_of
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Upload, flat
from vqviz.lbg.options import as_codebook
from vqviz.signals.codec import read_coded
from vqviz.ui import intake, visitors, work
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import plain, synced

Take = Callable[[list[Upload]], None]
SOURCE_OF_KIND = {"table": "points", "image": "image", "sound": "speech"}
OTHER_WAYS = {"points": "Table", "image": "Take a photo", "speech": "Record"}
MOST_NOTES = 8


def receiver(name: str, take: Take, widget: Callable[..., Any], *args: Any, **more: Any) -> None:
    """An input for files that hands them over and empties itself. A refusal shows under it."""
    with st.container(width=more.pop("width", "stretch"), gap="xsmall"):
        _receive(name, take, widget, *args, **more)
        _show_refusal(name)


def _receive(name: str, take: Take, widget: Callable[..., Any], *args: Any, **more: Any) -> None:
    st.html(Path(__file__).with_name("uploads.css"))
    editions = st.session_state.setdefault("editions", {})
    files = widget(*args, key=f"{name}-{editions.setdefault(name, 0)}", **more)
    if files:
        files = files if isinstance(files, list) else [files]
        _offer(name, [Upload(file.name, file.getvalue()) for file in files], take)
        editions[name] += 1
        for file in files:
            visitors.forget_upload(file.file_id)
        st.rerun()


def _refusals() -> dict[str, str]:
    """Why each input's last files were not taken."""
    return st.session_state.setdefault("refusals", {})


def _offer(name: str, files: list[Upload], take: Take) -> None:
    _refusals().clear()
    try:
        if not intake.within_limit(files):
            raise ValueError(f"The limit is {intake.LIMIT} at a time.")
        with intake.naming(files[0]) if len(files) == 1 else nullcontext():
            take([intake.held(file) for file in files])
    except ValueError as error:
        _refusals()[name] = str(error)


def _show_refusal(name: str) -> None:
    if name in _refusals():
        st.error(plain(_refusals()[name]))


def _adopt(slot: Slot, files: list[Upload]) -> None:
    """Files of another kind than the slot's go to the page for their kind."""
    kind = intake.common_kind(files)
    if kind == "saved run":
        with suppress(work.NeedsConsent):  # its page will ask
            saved_experiment(files[0])
        data = work.saved_run(files[0]).dataset
        source = "image" if data.tiling else "speech" if data.sound else "points"
        visit().slots[source].opened, visit().turn_to = files[0], source
    elif kind == "compressed image":
        read_coded(files[0].content)
        st.session_state["compressed-file"] = files[0]
        visit().page["image-tab"], visit().turn_to = "files", "image"
        visit().notices.append(f"{files[0].name} is open below, under Figures and files.")
    else:
        source = SOURCE_OF_KIND[kind]
        _use(visit().slots[source], files)
        if source != slot.settings.data.source:
            visit().turn_to = source


def _use(slot: Slot, files: list[Upload]) -> None:
    with work.working("Reading"):
        settings = intake.with_uploads(slot.settings, files)
    kept = {file.digest for file in settings.data.uploads}
    dropped = [file.name for file in slot.settings.data.uploads if file.digest not in kept]
    if dropped and settings.data.source == "image":
        visit().notices.append(f"The limit is {intake.LIMIT}, so {', '.join(dropped)} made way.")
    slot.settings, slot.opened, slot.undo = settings, None, []


def saved_experiment(file: Upload) -> Experiment:
    read = work.saved_run(file)
    count, dimension = read.dataset.vectors.shape
    costs = [
        Cost(count, dimension, o.size, o.max_iterations, o.method, escape=o.escape)
        for o in read.options
    ]
    cost = replace(max(costs, key=lambda each: each.seconds), runs=len(costs))

    def retrain() -> Experiment:
        with work.working("Opening the saved run") as progress:
            return replace(read.retrained(progress), key=file.digest)

    return work.remembered(("saved", file.digest), retrain, cost)


def button(slot: Slot) -> None:
    """It takes any file. A refusal shows under the row of controls."""
    with st.container(key="upload", width=112):
        _receive(
            "own-data",
            partial(_adopt, slot),
            st.file_uploader,
            "Upload a table, images, recordings or a saved run",
            accept_multiple_files=True,
            label_visibility="collapsed",
        )
    if "own-data" in _refusals():
        visit().errors.append(_refusals().pop("own-data"))


def own_data(slot: Slot) -> None:
    """The other ways in: paste, camera or microphone; and a table's columns."""
    source, adopt = slot.settings.data.source, partial(_adopt, slot)
    folded = st.popover(OTHER_WAYS[source], key=f"{source}-own", on_change="rerun")
    if not folded.open:
        return
    with folded, st.container(width=440):
        if source == "image":
            receiver("camera", adopt, st.camera_input, "Your own camera")
        elif source == "speech":
            receiver("microphone", adopt, st.audio_input, "Say a sentence or two")
        else:
            if slot.settings.data.name == "upload":
                _columns(slot)
            _paste(slot)
            _starting_codebook(slot)


def _columns(slot: Slot) -> None:
    data, training = slot.settings.data, slot.settings.training
    file = data.uploads[0]
    names = work.remembered(("columns", file.digest), lambda: table_of(file).columns)

    def change(**changes: Any) -> None:
        """Codewords placed among the old vectors mean nothing among the new."""
        start = "split" if training.start == "placed" else training.start
        slot.change(**changes, start=start, codewords=())

    chosen = list(data.columns or names)
    synced(
        st.multiselect, "columns", chosen, lambda to: change(columns=tuple(to)), "Columns", names
    )
    label = "Standardise each column to mean 0 and deviation 1"
    synced(st.toggle, "standardise", data.standardise, lambda on: change(standardise=on), label)


def _paste(slot: Slot) -> None:
    with st.form("paste", border=False):
        text = st.text_area("Paste a table", placeholder="x, y\n1, 2\n3, 4")
        if st.form_submit_button("Use this table"):
            _offer("paste", [Upload("Pasted table", text.encode())], partial(_use, slot))
            st.rerun()
    _show_refusal("paste")


def _starting_codebook(slot: Slot) -> None:
    def place(files: list[Upload]) -> None:
        dimension = work.dataset(slot.settings.data).vectors.shape[1]
        codebook = as_codebook(table_of(files[0]).whole(), dimension)
        slot.change(start="placed", codewords=flat(codebook), size=len(codebook))

    receiver("codebook", place, st.file_uploader, "A starting codebook, one codeword to a row")


def what_was_read(notes: Sequence[str]) -> None:
    shown = list(notes[:MOST_NOTES])
    if len(notes) > MOST_NOTES:
        shown.append(f"And {len(notes) - MOST_NOTES} more.")
    if shown:
        st.caption(plain(" ".join(shown)))
