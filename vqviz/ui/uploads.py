"""Taking in the visitor's own data. Nothing replaces what they had until it has been read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from vqviz.experiment import saved
from vqviz.experiment.datasets import table_of
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import Upload, flat
from vqviz.lbg.options import as_codebook
from vqviz.signals import audio, images
from vqviz.ui import visitors, work
from vqviz.ui.state import Slot, visit
from vqviz.ui.widgets import plain, synced

TABLE_SUFFIXES = ("csv", "tsv", "txt", "dat", "data", "xlsx", "npy")
SUFFIXES = {"points": TABLE_SUFFIXES, "image": images.SUFFIXES, "speech": audio.SUFFIXES}
HINTS = {
    "points": "A table (CSV, text, .xlsx, .npy) or a saved run",
    "image": "One or more images, or a saved run",
    "speech": "One or more recordings, or a saved run",
}
MAX_FILES, MAX_TOTAL_BYTES = 1000, 200 * 2**20


def receiver(
    name: str,
    take: Callable[[list[Upload]], None],
    widget: Callable[..., Any],
    *args: Any,
    **more: Any,
) -> None:
    """An input for files that hands them over and empties itself."""
    editions = st.session_state.setdefault("editions", {})
    files = widget(*args, key=f"{name}-{editions.setdefault(name, 0)}", **more)
    if files:
        files = files if isinstance(files, list) else [files]
        _offer([Upload(file.name, file.getvalue()) for file in files], take)
        editions[name] += 1
        for file in files:
            visitors.forget_upload(file.file_id)
        st.rerun()


def _offer(files: list[Upload], take: Callable[[list[Upload]], None]) -> None:
    try:
        if len(files) > MAX_FILES or sum(len(file.content) for file in files) > MAX_TOTAL_BYTES:
            raise ValueError(f"The limit is {MAX_FILES:,} files and 200 MB at a time.")
        take(files)
    except ValueError as error:
        named = len(files) > 1 or str(error).startswith(files[0].name)
        visit().errors.append(str(error) if named else f"{files[0].name}: {error}")


def _adopter(slot: Slot) -> Callable[[list[Upload]], None]:
    def adopt(files: list[Upload]) -> None:
        if files[0].content.startswith(saved.MAGIC) or files[0].name.endswith(".vqrun"):
            return _open_saved(files[0])
        settings = slot.settings.with_data("upload")
        settings = settings.changed(
            uploads=tuple(files), columns=(), whole=False, standardise=False
        )
        with work.working("Reading"):
            for which in range(len(files) if settings.data.source == "image" else 1):
                try:
                    work.dataset(replace(settings.data, which=which))
                except ValueError as error:
                    several = settings.data.source == "image" and len(files) > 1
                    raise ValueError(f"{files[which].name}: " * several + str(error)) from error
        slot.settings, slot.opened, slot.undo = settings, None, []

    return adopt


def saved_experiment(file: Upload) -> Experiment:
    def open_it() -> Experiment:
        with work.working("Opening the saved run") as progress:
            return replace(saved.open_run_file(file.content, progress), key=file.digest)

    return work.remembered(("saved", file.digest), open_it)


def saved_film(file: Upload) -> Any:
    from vqviz.player.film import make_film

    def compute() -> Any:
        experiment = saved_experiment(file)
        runs = tuple(r.explain() if r.options.method == "fast" else r for r in experiment.runs)
        return make_film(replace(experiment, runs=runs))

    return work.remembered(("saved film", file.digest), compute)


def _open_saved(file: Upload) -> None:
    data = saved_experiment(file).dataset
    visit().turn_to = "image" if data.tiling else "speech" if data.sound else "points"
    visit().slots[visit().turn_to].opened = file


def button(slot: Slot) -> None:
    source = slot.settings.data.source
    kinds, several = [*SUFFIXES[source], "vqrun"], source != "points"
    options = {"width": 112, "help": HINTS[source]}
    receiver(
        f"{source}-upload", _adopter(slot), st.file_uploader, "Your own", kinds, several, **options
    )


def own_data(slot: Slot) -> None:
    """The other ways in: paste, camera or microphone; and a table's columns."""
    source = slot.settings.data.source
    label = {"points": "Table", "image": "Camera", "speech": "Record"}[source]
    folded = st.popover(label, key=f"{source}-own", on_change="rerun")
    if not folded.open:
        return
    with folded, st.container(width=440):
        if source == "image":
            receiver("camera", _adopter(slot), st.camera_input, "Take a photo")
        elif source == "speech":
            receiver("microphone", _adopter(slot), st.audio_input, "Say a sentence or two")
        else:
            _table_options(slot)


def _table_options(slot: Slot) -> None:
    settings = slot.settings
    if settings.data.name == "upload":
        file = settings.data.uploads[0]
        names: Sequence[str] = work.remembered(
            ("columns", file.digest), lambda: table_of(file).columns
        )
        chosen = list(settings.data.columns or names)

        def choose(columns: list[str]) -> None:
            slot.change(
                columns=tuple(columns),
                start="split" if settings.training.start == "placed" else settings.training.start,
            )

        synced(st.multiselect, "columns", chosen, choose, "Columns", names)
        synced(
            st.toggle,
            "standardise",
            settings.data.standardise,
            lambda on: slot.change(standardise=on),
            "Standardise each column to mean 0 and deviation 1",
        )
    with st.form("paste", border=False):
        text = st.text_area("Paste a table", placeholder="x, y\n1, 2\n3, 4")
        if st.form_submit_button("Use this table"):
            _offer([Upload("Pasted table", text.encode())], _adopter(slot))
            st.rerun()

    def place(files: list[Upload]) -> None:
        codebook = as_codebook(
            table_of(files[0]).whole(), work.dataset(settings.data).vectors.shape[1]
        )
        slot.change(start="placed", codewords=flat(codebook), size=len(codebook))

    receiver(
        "codebook",
        place,
        st.file_uploader,
        "A starting codebook, one codeword to a row",
        TABLE_SUFFIXES,
    )


def what_was_read(notes: Sequence[str]) -> None:
    if notes:
        st.caption(plain(" ".join(notes[:8]) + f" And {len(notes) - 8} more." * (len(notes) > 8)))
