"""The player's modules as one script, and its styles as one sheet, with no build step."""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "web"
STYLES = ("layout", "controls", "panes", "panels", "narrow")
IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


@cache
def script(entry: str) -> str:
    """An expression whose value is the exports of a module, such as "hosts/stored.js"."""
    needs: dict[Path, list[Path]] = {}
    first = (FOLDER / entry).resolve()
    waiting = [first]
    while waiting:
        path = waiting.pop()
        needs[path] = [_beside(path, name) for _, name in IMPORT.findall(path.read_text("utf-8"))]
        waiting += [other for other in needs[path] if other not in needs]
    modules = "".join(map(_as_function, TopologicalSorter(needs).static_order()))
    body = f'"use strict";\nconst modules = {{}};\n{modules}return {_slot(first)};'
    return f"(() => {{\n{body}\n}})()"


def _beside(path: Path, name: str) -> Path:
    return (path.parent / name).resolve()


def _slot(path: Path) -> str:
    return f'modules["{path.relative_to(FOLDER.parents[1]).as_posix()}"]'


def _as_function(path: Path) -> str:
    """A module keeps its own names by running in a function, which returns its exports."""
    source = path.read_text("utf-8")
    exports = ", ".join(name for _, name in EXPORT.findall(source))
    source = IMPORT.sub(lambda line: f"const {line[1]} = {_slot(_beside(path, line[2]))};", source)
    body = EXPORT.sub(r"\1", source)
    return f"{_slot(path)} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


@cache
def style() -> str:
    return "".join((FOLDER / "styles" / f"{name}.css").read_text("utf-8") for name in STYLES)
