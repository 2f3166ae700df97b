"""The player's modules as one script, with no build step: each becomes a blob URL in the page."""

import json
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).parent / "web"
IMPORT = r'from "\.\/([\w-]+\.js)"'


@cache
def script(entry: str) -> str:
    """Code that leaves the entry module in `loaded`."""
    sources, needs, waiting = {}, {}, [entry]
    while waiting:
        name = waiting.pop()
        sources[name] = (FOLDER / name).read_text("utf-8")
        needs[name] = re.findall(IMPORT, sources[name])
        waiting += set(needs[name]) - set(sources)
    ordered = [[name, sources[name]] for name in TopologicalSorter(needs).static_order()]
    modules = json.dumps(ordered).replace("<", "\\u003c")
    return f"""const urls = {{}};
for (const [name, source] of {modules}) {{
  const linked = source.replace(/{IMPORT}/g, (_, other) => `from "${{urls[other]}}"`);
  urls[name] = URL.createObjectURL(new Blob([linked], {{ type: "text/javascript" }}));
}}
const loaded = await import(urls["{entry}"]);
"""


@cache
def style() -> str:
    return (FOLDER / "player.css").read_text("utf-8")
