"""Worksheets to print, and checking a student's own LBG."""

import streamlit as st

from vqviz.experiment.settings import MAX_ITERATIONS, MAX_SEED
from vqviz.exports import csv_files
from vqviz.homework.worksheets import MAX_CLASS, class_pack, printable, worksheet
from vqviz.lbg.rules import DEFAULT_METHOD
from vqviz.ui import work
from vqviz.ui.player import experiment_of
from vqviz.ui.state import visit
from vqviz.ui.uploads import TABLE_SUFFIXES
from vqviz.ui.widgets import download, plain, show_notices
from vqviz.wording import words


def worksheets() -> None:
    left, right = st.columns([1, 2], gap="medium")
    with left:
        st.subheader("One iteration by hand", anchor=False)
        st.markdown(
            "Each seed gives another problem in integers and halves. The files print from any"
            " browser."
        )
        seed = st.number_input("Seed", 0, MAX_SEED, 1, width=200)
        sheet = worksheet(seed)
        with st.container(horizontal=True):
            download("Worksheet", f"worksheet-{seed}.html", lambda: printable([sheet], key=False))
            download("Worked key", f"key-{seed}.html", lambda: printable([sheet], key=True))
        students = st.number_input(
            "Students, one seed each from that one up", 1, MAX_CLASS, 30, width=300
        )
        download(
            "Sheets and keys for the class", "worksheets.zip", lambda: class_pack(seed, students)
        )
        with_key = st.toggle("Show the key")
    right.iframe(printable([sheet], with_key), height=1000)


def check_my_lbg() -> None:
    from vqviz.homework.check import check  # these two import pandas, which is slow
    from vqviz.signals.tables import load_table

    show_notices()
    settings = visit().slots[visit().source].settings
    exact = settings.changed(rules=DEFAULT_METHOD, factor=4.0, versus="")
    experiment = experiment_of(exact.changed(refine=False, stop="still", iterations=MAX_ITERATIONS))
    run = experiment.run
    count, dimension = run.vectors.shape
    start = f"from the centroid, splitting with δ = {run.delta!r} and one partition for each split"
    st.subheader("1. Run your program on our data", anchor=False)
    st.markdown(
        f"The data is the last that you looked at: **{plain(experiment.dataset.name)}**, {count:,}"
        f" vectors of {dimension}. Train {len(run.codebook)} codewords"
        f" {start if run.delta else 'from our start'}, until nothing moves. In a tie the lowest"
        f" index wins. Ours takes {words.counted(run.iterations, 'iteration')}."
    )
    with st.container(horizontal=True):
        download(
            "Vectors",
            "vectors.csv",
            lambda: csv_files.codebook_csv(run.vectors, experiment.dataset.axes),
        )
        download(
            "Our start",
            "start.csv",
            lambda: csv_files.codebook_csv(run.start, experiment.dataset.axes),
        )
        download("Our trace", "trace.csv", lambda: csv_files.trace_csv(run))
    st.subheader("2. Upload what it gave", anchor=False)
    file = st.file_uploader(
        "A codebook or labels. For the exact place where you part from us, send every iteration's: "
        "codebooks one under another, or labels side by side.",
        TABLE_SUFFIXES,
    )
    if file:
        with work.working("Trying the usual mistakes"):
            report = check(run, load_table(file.getvalue()))
        (st.success if report.agrees else st.warning)("  \n".join(map(plain, report.lines)))
