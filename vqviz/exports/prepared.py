"""A player's questions answered ahead, for a page with no Python. See web/hosts/stored.js."""

import base64
import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, cast

from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.rules import RULE_NAMES, parse_method
from vqviz.player import searches
from vqviz.player.answers import answer, name_of
from vqviz.player.contract import Place, Question, Setup
from vqviz.player.displays import stride_of
from vqviz.player.trajectory import Packed, packed_trajectory
from vqviz.wording.words import pass_title

Parts = dict[str, str]  # by name: packed, compressed and in base64
BATCH = 1024  # vectors whose searches are stored together
PER_PASS = ("codebook", "rows", "fixed", "factor", "phrases", "fullOps")
MOST_WORK = 4 * 10**9  # multiplications spent on rules that are not on show


def prepared(experiment: Experiment, setup: Setup, place: Place, limit: int, most: int) -> Parts:
    """All that fits in about `limit` characters, the likeliest to be wanted first.

    A long trajectory may pass that limit, up to `most`, and still gets some answers.
    """
    trajectory = packed_trajectory(experiment)
    parts = {"trajectory": _encoded(trajectory.content)}
    if len(parts["trajectory"]) > most:
        raise ValueError(f"This run is too large for a web page: the limit is {most // 10**6} MB.")
    room = max(limit - len(parts["trajectory"]), limit // 4)
    full: set[str] = set()  # once one of a kind does not fit, the rest of that kind are not tried
    for question in _by_interest(experiment, trajectory, setup, place):
        if question["kind"] in full or name_of(question) in parts:
            continue
        answers = _answers(experiment, question, room)
        if answers is None:
            full.add(question["kind"])
        else:
            parts |= answers
            room -= sum(2 * len(name) + len(part) for name, part in answers.items())
    title = pass_title(experiment.run.passes[trajectory.passes_at(place)[0]], experiment.run)
    missing = f"To stay small, this page leaves that out. It holds most about: {title}."
    return parts | {"opening": opening(setup, place, list(parts), missing)}


def opening(setup: Setup, place: Place, held: Sequence[str], missing: str) -> str:
    """The part that is read first. Several may open the same other parts."""
    stored = cast(Setup, setup | {"tools": [], "switches": _switches(setup)})
    return _encoded(
        pack({"setup": stored, "place": place, "held": held, "batch": BATCH, "missing": missing})
    )


def _switches(setup: Setup) -> list[str]:
    """Those that need no training."""
    return [name for name in setup["switches"] if name in RULE_NAMES and setup["instant"]]


def _methods(setup: Setup) -> list[str]:
    """The method on show, and then every other that the switches can reach."""
    on, switches = set(parse_method(setup["rules"][0]).names), _switches(setup)
    choices = [(True, False) if name in switches else (name in on,) for name in RULE_NAMES]
    reachable = (
        "+".join(name for name, chosen in zip(RULE_NAMES, choice, strict=True) if chosen) or "full"
        for choice in product(*choices)
    )
    return list(dict.fromkeys([setup["rules"][0], *reachable]))


def _by_interest(
    experiment: Experiment, trajectory: Packed, setup: Setup, place: Place
) -> Iterator[Any]:
    if place.get("plain"):
        return
    shown, methods = trajectory.passes_at(place), _methods(setup)
    every_need = list(dict.fromkeys(need for needs in trajectory.needs.values() for need in needs))
    needs = trajectory.needs_at(place)
    near = ["cost", "credit", *needs] if setup["switches"] else ["cost", *needs]
    stride = stride_of(experiment.dataset)

    def about(kinds: Sequence[str], method: str, everywhere: bool) -> Iterator[dict[str, Any]]:
        for run, kept in enumerate(trajectory.kept):
            rules = method if experiment.switchable else setup["rules"][run]
            passes = (
                sorted(kept, key=lambda index: abs(index - shown[run]))
                if everywhere
                else [shown[run]]
            )
            for index, kind in product(passes, kinds):
                question = {"kind": kind, "run": run, "rules": rules, "pass": index}
                if kind == "searches":
                    yield question | {"vector": 0}
                elif kind != "selection":
                    yield question
                elif "vector" in place:
                    yield question | {"kind": "search", "vector": place["vector"] // stride}
                elif "probe" in place:
                    yield question | {"kind": "probe", "probe": place["probe"]}

    work = experiment.run.passes[-1].full_search_ops().multiplications * len(trajectory.kept[0])
    affordable = methods if work * (len(methods) - 1) <= MOST_WORK else methods[:1]
    for method in methods:
        yield from about([*near, "selection"], method, everywhere=False)
    yield from about(["cost"], methods[0], everywhere=True)
    yield from about([*every_need, "searches"], methods[0], everywhere=False)
    for method in affordable:
        yield from about(
            near if affordable is methods else ["cost", *needs], method, everywhere=True
        )
    yield from about(["selection"], methods[0], everywhere=True)
    for method in methods:
        yield from about(every_need, method, everywhere=False)
    for method in affordable:
        yield from about([*every_need, "searches"], method, everywhere=True)


def _answers(experiment: Experiment, question: Any, room: int) -> Parts | None:
    """The parts that answer a question, or None if they do not fit."""
    if question["kind"] != "searches":
        part = _encoded(pack(answer(experiment, question)))
        return {name_of(question): part} if len(part) <= room else None
    this = experiment.pass_under(question["run"], question["pass"], question["rules"])
    stride, sound = stride_of(experiment.dataset), bool(experiment.dataset.sound)
    shared_name = name_of(cast(Question, question | {"kind": "shared", "vector": None}))
    parts: Parts = {}
    shared: dict[str, Any] = {"rows": {}}
    for first in range(0, -(-len(this.vectors) // stride), BATCH):
        batch: dict[str, Any] = dict(searches.of_vectors(this, first, BATCH, stride, sound))
        batch["rows"] |= shared["rows"]
        shared = {name: batch.pop(name) for name in PER_PASS}
        parts[name_of(question | {"vector": first})] = _encoded(
            pack(batch | {"shared": shared_name})
        )
        if sum(map(len, parts.values())) > room:
            return None
    parts[shared_name] = _encoded(pack(shared))
    return parts if sum(map(len, parts.values())) <= room else None


def _encoded(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 4)).decode()
