"""The files of the player's Share menu."""

import base64
from typing import Any

import streamlit as st

from vqviz.experiment.runs import Experiment
from vqviz.experiment.saved import run_file
from vqviz.exports import csv_files
from vqviz.exports.animation import gif
from vqviz.exports.web_page import web_page
from vqviz.ui import work


def offer(request: dict[str, Any], experiment: Experiment) -> dict[str, Any]:
    """Makes the file, and a hidden button for the player to press: a message could not hold it."""
    try:
        with work.working("Preparing the file"):
            name, content = work.remembered(
                ("file", request["id"], experiment.key), lambda: _file(request, experiment)
            )
    except ValueError as error:
        return {"id": request["id"], "problem": str(error)}
    st.download_button("Save", content, name, key=f"file-{request['id']}", on_click="ignore")
    return {"id": request["id"]}


def _file(request: dict[str, Any], experiment: Experiment) -> tuple[str, bytes]:
    which = request["run"]
    run = experiment.runs[which]
    match request["file"]:
        case "page":
            return "vqviz.html", web_page(experiment, request["place"]).encode()
        case "animation":
            return "vqviz.gif", gif(map(base64.b64decode, request["frames"]), request["pause"])
        case "run":
            return "vqviz.vqrun", run_file(experiment.as_shown())
        case "decisions":
            return csv_files.decision_log(experiment.counted(which), request["pass"])
        case "trace":
            return "trace.csv", csv_files.trace_csv(run)
    return "codebook.csv", csv_files.codebook_csv(run.codebook, experiment.dataset.axes)
