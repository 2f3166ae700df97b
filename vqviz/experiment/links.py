"""Settings to an address and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from vqviz.experiment import values as s
from vqviz.experiment.settings import DATA, DEFAULTS, MAX_SEED, Settings
from vqviz.experiment.values import PARSERS, Parser
from vqviz.lbg.record.counting import COUNTINGS

VERSION = 1
MAX_LENGTH = 16_000
PHASES = ("start", "split", "table", "partition", "centroids", "fixed", "stop")
VIEWS = ("pair", "wipe", "error", "work", "fixed", "codebook", "pixels")
TOOLS = ("inspect", "probe", "spray", "move", "erase", "codewords")
PAGE_SOURCES = {"": "points", "image": "image", "speech": "speech"}

# Where the player stands. It writes these into the address itself.
POSITION: dict[str, Parser] = {
    "pass": s.between(0, 10**6),
    "phase": s.one_of(PHASES),
    "by": s.one_of(("iteration", "phase")),
    "vector": s.between(0, 10**7),
    "codeword": s.between(0, 4095),
    "view": s.one_of(VIEWS),
    "shade": s.one_of(("cell", "work")),
    "plain": s.switch,
    "tool": s.one_of(TOOLS),
}
PAGE: dict[str, Parser] = {
    "v": s.between(1, VERSION),
    "source": s.one_of(DATA),
    "present": s.switch,
    "counting": s.one_of(COUNTINGS),
    "tab": str,
    "lesson": str,
    "screen": s.between(1, 999),
    "question": s.between(0, MAX_SEED),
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
    for key, value, needs in (("data", "drawn", "points"), ("start", "placed", "codewords")):
        if values.get(key) == value and not (source == "points" and needs in values):
            del values[key]
            mangled.append(needs)
    mangled += [key[:30] for key in query if key not in {**PARSERS, **POSITION, **PAGE}]
    if mangled:
        keys = ", ".join(dict.fromkeys(mangled[:20]))
        complaints.append(f"Part of this link could not be read, so defaults are used for: {keys}.")
    base = DEFAULTS[source].with_data(values.get("data", DEFAULTS[source].data.name))
    return Link(base.changed(**values), position, page, complaints)


def read_address(address: str) -> Link:
    parts = urlsplit(address)
    return read_link(dict(parse_qsl(parts.query)), PAGE_SOURCES.get(parts.path.strip("/")))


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
    if settings.training.start != "placed" or settings.data.name == "upload":
        values.pop("codewords", None)
    if settings.data.name == "upload":
        return _query(values), "An upload cannot travel in a link: share a saved run or a web page."
    if len(query := _query(values)) <= MAX_LENGTH:
        return query, ""
    values = {key: value for key, value in values.items() if key not in ("points", "codewords")}
    return _query(values), "These points are too many for a link: share a saved run or a web page."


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
