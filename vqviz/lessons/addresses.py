"""The address on a lesson's `show:` or `case:` line. Unlike a visitor's link, it must be whole."""

from collections.abc import Iterable
from difflib import get_close_matches
from urllib.parse import parse_qsl, urlencode, urlsplit

from vqviz.experiment.links import PAGE, PAGE_SOURCES, POSITION, Link, read_link
from vqviz.experiment.settings import DATA
from vqviz.experiment.values import PARSERS

KEYS = (*PARSERS, *POSITION, *PAGE)
PAGES = ("points", "image", "speech", "savings", "papers", "lessons")
LISTS = ("points", "codewords")  # other keys can need these


def read_shown(address: str) -> Link:
    path, query = _parts(address)
    source = _source(path, is_pasted="://" in address)
    if source is None:
        raise ValueError(
            f"A lesson cannot show “{path}”. Begin the address with /?, /image? or /speech?, "
            "as in /?data=ring&size=8."
        )
    lists = {key: query[key] for key in LISTS if key in query}
    for key, value in (lists | query).items():
        if key not in KEYS:
            raise ValueError(f"An address has no key called {key}. {suggestion(key, KEYS)}")
        if read_link({key: value} if key in lists else {key: value} | lists, source).complaints:
            raise ValueError(f"{key}={value[:40]} cannot be shown. {_advice(key, source)}")
    if query.get("versus") and source != "points":
        raise ValueError("Only 2-D points play in lockstep. Take versus out of the address.")
    return read_link(query, source)


def _source(path: str, is_pasted: bool) -> str | None:
    """Behind a proxy a base path comes first, and the 2-D page's path is that alone."""
    page = path.strip("/").rpartition("/")[2]
    is_misspelt = "=" in page or get_close_matches(page.lower(), PAGES)
    is_base = (is_pasted or path.endswith("/")) and not is_misspelt
    return "points" if is_base or page == "points" else PAGE_SOURCES.get(page)


def changed(address: str, changes: str) -> str:
    """`changes` is a whole address, or only some keys, as in size=8&seed=2."""
    if "?" in changes or "/" in changes:
        return changes
    _, query = _parts(address)
    return f"{address.partition('?')[0]}?{urlencode(query | _parts('?' + changes)[1])}"


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = sorted(choices)
    if close := get_close_matches(word.lower(), choices, 1):
        return f"Did you mean {close[0]}?"
    return f"Write one of {', '.join(choices)}."


def _parts(address: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(address)
    return parts.path, dict(parse_qsl(parts.query, keep_blank_values=True))


def _advice(key: str, source: str) -> str:
    if key == "data":
        bundled = (name for name in DATA[source] if name not in ("upload", "drawn"))
        return f"Write one of {', '.join(bundled)}."
    return "Set the page up in the app, and copy its address."
