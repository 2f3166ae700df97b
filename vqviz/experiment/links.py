"""Settings to an address and back."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlencode

from vqviz.experiment import values as s
from vqviz.experiment.settings import DATA, DEFAULTS, MAX_SEED, Settings
from vqviz.experiment.values import PARSERS, Parser
from vqviz.lbg.record.counting import COUNTINGS
from vqviz.lbg.rules import RULES
from vqviz.limits import MAX_CODEWORDS

VERSION = 1
MAX_LENGTH = 16_000
PHASES = ("start", "split", "escape", "table", "partition", "centroids", "fixed", "stop")
VIEWS: tuple[str, ...] = ("pair", "wipe", "error", "work", "fixed", "codebook", "pixels")
VIEWS += ("lines", "cells", "grid", "race")
TOOLS = ("inspect", "probe", "spray", "move", "erase", "codewords")
DRAWN = ("points", "codewords")
TOO_MANY = "These points are too many for a link: share a saved run or a web page."
PAGE_SOURCES = {"": "points", "image": "image", "speech": "speech"}

# Where the player stands. It writes its place into the address itself, under these keys.
POSITION: dict[str, Parser] = {
    "pass": s.between(0, 10**6),
    "phase": s.one_of(PHASES),
    "by": s.one_of(("iteration", "phase")),
    "vector": s.between(0, 10**7),
    "codeword": s.between(0, MAX_CODEWORDS - 1),
    "probe": s.numbers(2),
    "run": s.between(0, 1),
    "rival": s.between(0, MAX_CODEWORDS - 1),
    "zoom": s.numbers(3),
    "switches": s.some_of((*(name for name, rule in RULES.items() if rule.exact), "escape")),
    "view": s.one_of(VIEWS),
    "shade": s.one_of(("cell", "work")),  # the lines picture has replaced what it chose
    "plain": s.switch,
    "tool": s.one_of(TOOLS),
}
PAGE: dict[str, Parser] = {
    "v": s.between(1, VERSION),
    "source": s.one_of(DATA),
    "present": s.switch,
    "more": s.switch,
    "drawing": str,
    "case": s.between(0, 99),
    "counting": s.one_of(COUNTINGS),
    "tab": str,
    "lesson": str,
    "screen": s.between(1, 999),
    "question": s.between(0, MAX_SEED),
    "sheet": s.between(0, MAX_SEED),
}


@dataclass(frozen=True)
class Link:
    settings: Settings
    position: dict[str, Any]
    page: dict[str, Any]
    complaints: list[str]


def read_link(query: Mapping[str, str], source: str | None) -> Link:
    """Whatever cannot be understood falls back to its default, with a complaint.

    A page that can show any source passes None, and the link names it.
    """
    mangled: list[str] = []

    def parsed(parsers: Mapping[str, Parser]) -> dict[str, Any]:
        values = {}
        for key in (key for key in parsers if key in query):
            try:
                values[key] = parsers[key](query[key])
            except ValueError:
                mangled.append(key)
        return values

    page, position = parsed(PAGE), parsed(POSITION)
    source = source or page.get("source", "points")
    values = parsed({**PARSERS, "data": s.one_of(DATA[source])})
    complaints = []
    if values.get("data") == "upload":
        complaints.append("This link was made from an upload, which cannot travel in a link.")
        values, position = values | {"data": DEFAULTS[source].data.name, "which": 0}, {}
    drawn, placed = "points" in values, bool(values.get("codewords"))
    for key, value, needs, given in (
        ("data", "drawn", "points", drawn),
        ("start", "placed", "codewords", placed),
    ):
        if values.get(key) == value and not (source == "points" and given):
            del values[key]
            mangled.append(needs)
    # Other sites add keys of their own to a link. Only a near miss of ours is worth a word.
    known = [*PARSERS, *POSITION, *PAGE]
    mangled += [
        key
        for key in query
        if key not in known and get_close_matches(key[:30].lower(), known, 1, 0.8)
    ]
    if mangled:
        keys = ", ".join(dict.fromkeys(mangled[:20]))
        complaints.append(f"Part of this link could not be read, so defaults are used for: {keys}.")
    base = DEFAULTS[source].with_data(values.get("data", DEFAULTS[source].data.name))
    return Link(base.changed(**values), position, page, complaints)


def write_link(settings: Settings | None, **page: Any) -> tuple[str, str]:
    """The query for all that differs from the defaults, and what it cannot carry, if anything."""
    values = {key: value for key, value in page.items() if value}
    if not settings:
        return _query(values), ""
    base = DEFAULTS[settings.data.source]
    suited = base.with_data(settings.data.name).changed(data=base.data.name)
    values |= {k: settings.value(k) for k in PARSERS if settings.value(k) != suited.value(k)}
    if settings.data.name != "drawn":
        values.pop("points", None)
    else:
        values["points"] = settings.data.points
    if settings.training.start != "placed" or settings.data.name == "upload":
        values.pop("codewords", None)
    if settings.data.name == "upload":
        return _query(values), "An upload cannot travel in a link: share a saved run or a web page."
    if len(query := _query(values)) <= MAX_LENGTH:
        return query, ""
    drawn = {key: values.pop(key) for key in DRAWN if key in values}
    return _query(values | {"drawing": drawing_name(drawn)}), TOO_MANY


def drawing_name(drawn: Mapping[str, Any]) -> str:
    """Stands in a link for points and codewords that only their maker's browser holds."""
    return hashlib.sha256(_query({key: drawn.get(key, ()) for key in DRAWN}).encode()).hexdigest()[
        :12
    ]


def _query(values: Mapping[str, Any]) -> str:
    return urlencode({"v": VERSION} | {k: as_text(v) for k, v in values.items()}, safe=",")


def as_text(value: Any) -> str:
    if value is None:
        return "auto"
    if isinstance(value, tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(int(value) if isinstance(value, bool) else value)
