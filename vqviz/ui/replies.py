"""Answers to what the player asks. player/streamlit.js is the other end."""

from typing import Any

import streamlit as st

from vqviz.experiment.saved import run_file
from vqviz.experiment.settings import MAX_COUNT, flat
from vqviz.exports import csv_files
from vqviz.exports.web_page import web_page
from vqviz.lbg.options import as_codebook, as_vectors
from vqviz.lessons.questions import Question
from vqviz.player import inspection
from vqviz.player.film import Film
from vqviz.ui.state import UNDO_DEPTH, Slot, visit

Message = dict[str, Any]


def reply_to(request: Message, slot: Slot, film: Film, question: Question | None) -> Message | None:
    if not request or request["id"] == slot.answered:
        return None
    slot.answered = request["id"]
    try:
        if request["kind"] in ("present", "edit", "undo"):
            _obey(request, slot)
            st.rerun()
        if request.get("film") != film.key:  # a question about a run that has been replaced
            return None
        return {"id": request["id"]} | _answer(request, film, question)
    except ValueError as error:
        return {"id": request["id"], "problem": str(error)}


def _answer(request: Message, film: Film, question: Question | None) -> Message:
    match request:
        case {"kind": "search", "reel": reel, "frame": frame, "vector": vector}:
            return {"search": inspection.inspect(film, reel, frame, vector)}
        case {"kind": "probe", "reel": reel, "frame": frame, "probe": point}:
            return {"search": inspection.probe(film, reel, frame, point)}
        case {"kind": "file"}:
            name, content = _file(request, film)
            return {"name": name, "file": content}
        case {"kind": "answer", "answer": answer} if question:
            return {"marking": question.mark(answer)}
    return {}


def _obey(request: Message, slot: Slot) -> None:
    if request["kind"] == "present":
        visit().presenting = bool(request["on"])
        return
    slot.edited = request["id"]
    if request["kind"] == "edit":
        _edit(request, slot)
    elif slot.undo:
        slot.change(**slot.undo.pop())


def _edit(request: Message, slot: Slot) -> None:
    settings = slot.settings
    if "codewords" in request:
        codebook = as_codebook(as_vectors(request["codewords"]).reshape(-1, 2), 2)
        changes = {"start": "placed", "codewords": flat(codebook), "size": len(codebook)}
    else:
        points = flat(as_vectors(request["points"][: 2 * MAX_COUNT]))
        changes = {"data": "drawn", "points": points}
    names = ("data", "points", "start", "codewords", "size", "delta")
    before = {name: settings.value(name) for name in names}
    slot.undo = [*slot.undo[-UNDO_DEPTH:], before]
    slot.change(**before | changes)


def _file(request: Message, film: Film) -> tuple[str, bytes]:
    run = film.experiment.runs[request["reel"]]
    match request["file"]:
        case "page":
            return "vqviz.html", web_page(film, request["place"]).encode()
        case "run":
            return "vqviz.vqrun", run_file(film.experiment)
        case "decisions":
            return csv_files.decision_log(run, request["frame"])
        case "trace":
            return "trace.csv", csv_files.trace_csv(run)
    return "codebook.csv", csv_files.codebook_csv(run.codebook, film.experiment.dataset.axes)
