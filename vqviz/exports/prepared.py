"""A player's questions answered ahead, for a page with no Python. See web/hosts/stored.js."""

import base64
import heapq
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from vqviz.experiment.packing import pack, unpack
from vqviz.experiment.runs import Experiment
from vqviz.exports.wishes import RANKS, Wish, instant_switches, wishes
from vqviz.lbg.record.passes import Pass
from vqviz.player import answers, searches
from vqviz.player.answers import name_of
from vqviz.player.contract import Place, Setup
from vqviz.player.displays import stride_of
from vqviz.player.trajectory import packed_trajectory
from vqviz.wording.words import USUAL_DIGITS, method_label, pass_title, rounded

Parts = dict[str, str]  # by name: packed, compressed and in base64
BATCH = 1024  # vectors whose searches are stored together
SAMPLED_ROWS = 512
PER_RUN = ("vectors", "envelopes")
PER_PASS = ("codebook", "rows", "fixed", "factor", "phrases", "fullOps")
MOST_WORK = 4 * 10**9  # multiplications spent on rules that are not on show


def prepared(experiment: Experiment, setup: Setup, place: Place, limit: int, most: int) -> Parts:
    """All that fits in about `limit` characters, the likeliest to be wanted first.

    A long trajectory may pass that limit, up to `most`, and still gets some answers.
    """
    store = Store(experiment)
    size = len(store.parts["trajectory"])
    if size > most:
        raise ValueError(f"This run is too large for a web page: the limit is {most // 10**6} MB.")
    fill([(store, store.wishes(setup, place))], room=max(limit - size, limit // 4))
    return store.parts | {"opening": store.opening(setup, place)}


class Store:
    """The parts about one experiment. Players that show it share them, whatever their rules."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.trajectory = packed_trajectory(experiment)
        self.parts = {"trajectory": _encoded(_with_label_changes(self.trajectory.content))}
        self.too_large: set[tuple[str, str]] = set()  # kinds and rules that are not tried again

    def wishes(self, setup: Setup, place: Place, most_work: int = MOST_WORK) -> Iterator[Wish]:
        return wishes(self.experiment, self.trajectory, setup, place, most_work)

    def grant(self, wish: Wish, room: int) -> int:
        """Adds the answer if it is new and fits. Returns the room that it took."""
        sort = wish.question["kind"], wish.question["rules"]
        if name_of(wish.question) in self.parts or sort in self.too_large:
            return 0
        parts = self._answer(wish, room)
        size = sum(2 * len(name) + len(part) for name, part in parts.items())
        if not parts or size > room:
            self.too_large.add(sort)
            return 0
        self.parts |= parts
        return size

    def opening(self, setup: Setup, place: Place, can_escape: bool = False) -> str:
        """The part that a player reads first. With `can_escape`, its host opens the other run."""
        switches = instant_switches(setup)
        if can_escape:
            switches.append("escape")
        home = setup["question"]["revealedAt"] if setup["question"] else place
        run, passes = self.experiment.run, self.trajectory.passes_at(home)
        there = f"“{pass_title(run.passes[passes[0]], run)}”"
        if instant_switches(setup):
            there += f", under {method_label(setup['rules'][0])}"
        small = "To stay small, this page"
        opening = {
            "setup": setup | {"tools": [], "switches": switches},
            "place": place,
            "held": list(self.parts),
            "batch": BATCH,
            "missing": f"{small} leaves that out. It holds most about {there}.",
            "home": {
                "place": home,
                "passes": passes,
                "everySearch": f"{small} leaves that out. It holds every search of {there}.",
                "oneSearch": f"{small} leaves that out. It holds one search of {there}.",
                "noSearches": f"{small} leaves out the single searches of this run.",
            },
        }
        return _encoded(opening)

    def _answer(self, wish: Wish, room: int) -> Parts:
        question, dataset = wish.question, self.experiment.dataset
        this = self.experiment.pass_under(question["run"], question["pass"], question["rules"])
        stride = stride_of(dataset)
        if question["kind"] == "searches":
            return self._every_search(this, question, room)
        if question["kind"] == "grid" and wish.sampled:
            every = -(-len(this.vectors) // (stride * SAMPLED_ROWS))
            grid = answers.grid(this, stride * every)
            return {name_of(question): _encoded(grid | {"vectors": grid["vectors"] * every})}
        return {name_of(question): _encoded(answers.answer(self.experiment, question))}

    def _every_search(self, this: Pass, question: Any, room: int) -> Parts:
        """In batches, which name the parts that they share. Nothing, if they would not fit."""
        dataset = self.experiment.dataset
        stride, sound = stride_of(dataset), bool(dataset.sound)
        firsts = range(0, -(-len(this.vectors) // stride), BATCH)
        of_pass = name_of(question | {"kind": "shared", "vector": None})
        parts: Parts = {}
        shared: dict[str, Any] = {"rows": {}}
        for done, first in enumerate(firsts, 1):
            batch: dict[str, Any] = dict(searches.of_vectors(this, first, BATCH, stride, sound))
            _shorten(batch)
            batch["rows"] |= shared["rows"]
            shared = {name: batch.pop(name) for name in PER_PASS}
            of_run, vectors = f"vectors/{first}", {name: batch.pop(name) for name in PER_RUN}
            if of_run not in self.parts:
                parts[of_run] = _encoded(vectors)
            batch["shared"] = [of_pass, of_run]
            parts[name_of(question | {"vector": first})] = _encoded(batch)
            if sum(map(len, parts.values())) / done * len(firsts) > room:
                return {}
        return parts | {of_pass: _encoded(shared)}


def fill(
    players: Sequence[tuple[Store, Iterator[Wish]]],
    room: int,
    progress: Callable[[float], None] = lambda done: None,
) -> None:
    """Grants wishes rank by rank. Within a rank, the player that has had the least goes next."""
    waiting: list[tuple[int, int, int, Wish]] = []

    def queue(player: int, spent: int) -> None:
        if wish := next(players[player][1], None):
            heapq.heappush(waiting, (wish.rank, spent, player, wish))

    for player in range(len(players)):
        queue(player, 0)
    while waiting:
        rank, spent, player, wish = heapq.heappop(waiting)
        progress(rank / RANKS)
        size = players[player][0].grant(wish, room)
        room -= size
        queue(player, spent + size)


def _shorten(batch: dict[str, Any]) -> None:
    """Keeps only what is printed or drawn. Numbers of few digits compress best as text."""
    thresholds = batch["thresholds"]
    batch["thresholds"] = rounded(thresholds, np.full(len(thresholds), USUAL_DIGITS)).tolist()
    for name in ("value", "bound"):
        if np.isfinite(batch["log"][name]).all():
            batch["log"][name] = batch["log"][name].tolist()
    if batch["envelopes"] is not None:
        batch["envelopes"] = np.round(batch["envelopes"] * 4) / 4  # dB


def _with_label_changes(content: bytes) -> Any:
    """A trajectory with each pass's labels XOR the last's: mostly zeros, which compress well."""
    trajectory = unpack(content)
    for run in trajectory["runs"]:
        passes = [each for each in run["passes"] if each]
        for later, earlier in pairwise(reversed(passes)):
            later["labels"] = later["labels"] ^ earlier["labels"]
    return trajectory


def _encoded(tree: Any) -> str:
    return base64.b64encode(zlib.compress(pack(tree))).decode()
