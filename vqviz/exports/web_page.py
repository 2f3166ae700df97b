"""One HTML file with the player and every search in it, which works with no Python or network."""

import base64
import html
import zlib
from typing import Any

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.packing import pack
from vqviz.experiment.runs import Experiment
from vqviz.lbg.record.run import Run
from vqviz.player import bundle
from vqviz.player.film import Film, make_film
from vqviz.player.inspection import inspect

MAX_BYTES = 25 * 10**6
NOTEBOOK_BYTES = 8 * 10**6
LOG_BYTES = 15  # for one decision, roughly, once compressed


def web_page(film: Film, position: dict[str, Any] | None = None, limit: int = MAX_BYTES) -> str:
    """Searches go in for the pass on show, then from both ends inwards, for as long as they fit."""
    position = position or {}
    parts = [_encoded(pack({"film": film.content, "key": film.key, "goto": position}))]
    room = limit - len(parts[0]) - len(bundle.script("standalone.js")) - len(bundle.style()) - 2000
    if room < 0:
        raise ValueError(f"This run is too large for a web page: the limit is {limit // 10**6} MB.")
    count = -(-len(film.experiment.run.vectors) // film.stride)
    for reel, index in _by_interest(film, position.get("pass", film.last_pass)):
        fates = film.experiment.runs[reel].passes[index].fates()
        logged = sum(fates.values()) - fates["cut_tie"] - fates["cut_fixed"]
        if logged * LOG_BYTES // film.stride > 2 * room:
            continue
        part = _encoded(pack(inspect(film, reel, index, 0, count)))
        if len(part) + 4 > room:
            break
        parts.append(part)
        room -= len(part) + 4
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(film.experiment.dataset.name)}: LBG step by step</title>
<style>{bundle.style()}</style>
<body class="standalone">
<script type="module">
{bundle.script("standalone.js")}
loaded.default(document.body, ["{'","'.join(parts)}"]);
</script>
</html>
"""


def _by_interest(film: Film, shown: int) -> list[tuple[int, int]]:
    wanted = [(reel, index) for reel, kept in enumerate(film.passes) for index in kept]

    def rank(choice: tuple[int, int]) -> tuple[bool, int]:
        reel, index = choice
        return index != shown, min(index, film.passes[reel][-1] - index)

    return sorted(wanted, key=rank)


def _encoded(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 4)).decode()


def notebook_html(run: Run) -> str:
    """In a frame, so that the notebook's keys and styles and the player's stay apart."""
    page = web_page(
        make_film(
            Experiment(
                Dataset("Run", run.vectors),
                (run.explain() if run.options.method == "fast" else run,),
            )
        ),
        limit=NOTEBOOK_BYTES,
    )
    style = "width:100%;height:640px;border:0"
    return f'<iframe title="vqviz player" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
