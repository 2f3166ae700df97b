"""Worksheets for practice, and checking a student's own LBG."""

import base64
import secrets
from functools import partial

import streamlit as st

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.runs import Experiment
from vqviz.experiment.settings import MAX_ITERATIONS, MAX_SEED, Upload
from vqviz.exports import csv_files
from vqviz.homework import data
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.lbg.train import train
from vqviz.ui import work
from vqviz.ui.player import experiment_of
from vqviz.ui.state import visit
from vqviz.ui.uploads import receiver, saved_experiment
from vqviz.ui.widgets import download, kept, plain, show_notices, synced
from vqviz.wording.words import counted

DATA_CHOICES = ("The data that you last looked at", "Data that exposes mistakes")


def worksheets() -> None:
    from vqviz.homework.pages import practice  # imports SciPy, which is slow

    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.subheader("Practise one iteration", anchor=False)
        st.markdown(
            "Each seed gives another problem in integers and halves, to print or to work here."
        )
        page = visit().page
        seed, store = page.setdefault("sheet", 1), partial(page.__setitem__, "sheet")
        synced(st.number_input, "sheet-seed", seed, store, "Seed", 0, MAX_SEED, width=200)
        with st.container(horizontal=True):
            _save_button("Blank sheet", f"worksheet-{seed}.html", practice(seed, key=False))
            _save_button("Worked key", f"key-{seed}.html", practice(seed, key=True))
        with_key = kept(st.toggle, "sheet-key", "Show the key")
        st.caption("For marked homework, `vqviz assign` makes a sheet for each student.")
    with right:
        if with_key:
            st.iframe(practice(seed, key=True))
        st.iframe(practice(seed, key=False))


def _save_button(label: str, name: str, page: str) -> None:
    """Unlike a download button, this waits for a seed that was typed without Enter."""
    with st.container(width="content", gap=None):
        if st.button(label, icon=":material/download:"):
            address = f"data:text/html;base64,{base64.b64encode(page.encode()).decode()}"
            link = f'{{href: "{address}", download: "{name}", id: "{secrets.token_hex(4)}"}}'
            script = f'<script>Object.assign(document.createElement("a"), {link}).click()</script>'
            st.html(script, unsafe_allow_javascript=True)  # the new id makes it run each time


def check_my_lbg() -> None:
    show_notices()
    task, outcome = st.columns(2, gap="large")
    with task:
        st.subheader("1. Run your program", anchor=False)
        choice = kept(st.radio, "check-data", "Train on", DATA_CHOICES)
        experiment = _last_experiment() if choice == DATA_CHOICES[0] else _revealing_experiment()
        _task(experiment)
    with outcome:
        st.subheader("2. Upload what it gave", anchor=False)
        _outcome(experiment)


def _last_experiment() -> Experiment:
    slot = visit().slots[visit().source]
    if slot.opened:
        return saved_experiment(slot.opened)
    exact = slot.settings.changed(rules=DEFAULT_METHOD, factor=4.0, versus="")
    return experiment_of(exact.changed(stop="still", iterations=MAX_ITERATIONS))


def _revealing_experiment() -> Experiment:
    run = train(data.practice_vectors(), data.SIZE, tolerance=0)
    return Experiment(Dataset("Test vectors", run.vectors, data.AXES), (run,), "test vectors")


def _task(experiment: Experiment) -> None:
    run, axes = experiment.run, experiment.dataset.axes
    count, dimension = run.vectors.shape
    st.markdown(
        f"**{plain(experiment.dataset.name)}**: {counted(count, 'vector')} of {dimension}. Train"
        f" **{counted(len(run.codebook), 'codeword')}** with squared distance. Start and split as"
        " you like, and iterate until no vector changes cell."
    )
    with st.container(horizontal=True):
        download("Vectors", "vectors.csv", lambda: csv_files.codebook_csv(run.vectors, axes))
        download("Our start", "start.csv", lambda: csv_files.codebook_csv(run.start, axes))
        download("Our trace", "trace.csv", lambda: csv_files.trace_csv(run))


def _outcome(experiment: Experiment) -> None:
    from vqviz.homework.checking.verdict import check  # imports SciPy, which is slow

    run, verdicts = experiment.run, st.session_state.setdefault("verdicts", {})

    def judge(files: list[Upload]) -> None:
        verdicts.pop(experiment.key, None)  # or it would stand beside this file's refusal
        with work.working("Checking"):
            verdict = check(run.vectors, files[0].content, len(run.codebook), run.distortion)
        verdicts[experiment.key] = files[0].name, verdict

    label = (
        "A codebook or labels, as your program printed them. With every iteration's, we can say"
        " where a mistake begins."
    )
    receiver("own-lbg", judge, st.file_uploader, label)
    if experiment.key in verdicts:
        name, verdict = verdicts[experiment.key]
        paragraphs = [f"**{plain(name)}**", *map(plain, verdict.lines)]
        if verdict.weak_data:
            paragraphs.append(f"For a harder test, choose **{DATA_CHOICES[1]}**.")
        (st.success if verdict.right else st.warning)("\n\n".join(paragraphs))
