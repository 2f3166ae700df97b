"""One HTML file with the player in it, which works with no Python and no network."""

import html
import json

from vqviz.experiment.datasets import Dataset
from vqviz.experiment.runs import Experiment
from vqviz.exports.prepared import prepared
from vqviz.lbg.record.run import Run
from vqviz.player import bundle
from vqviz.player.contract import Place
from vqviz.player.setup import setup_of
from vqviz.signals.blocks import Tiling

USUAL_BYTES, MOST_BYTES = 5 * 10**6, 25 * 10**6


def web_page(experiment: Experiment, place: Place | None = None, limit: int = USUAL_BYTES) -> str:
    """It opens at `place`. A run that needs more than `limit` just to step through may have it."""
    place, script, style = place or {}, bundle.script("hosts/stored.js"), bundle.style()
    room = limit - len(script) - len(style) - 2000
    parts = prepared(experiment, setup_of(experiment, place), place, room, MOST_BYTES)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(experiment.dataset.name)}: LBG step by step</title>
<style>{style}</style>
<body class="standalone">
<script>
const parts = {json.dumps(parts)};
{script}.openStored(document.body, (name) => parts[name]);
</script>
</html>
"""


def notebook_html(
    run: Run, shape: tuple[int, ...] | None = None, block: tuple[int, int] = (4, 4)
) -> str:
    """In a frame, so that the notebook's keys and styles and the player's stay apart."""
    tiling = None if shape is None else Tiling(tuple(shape), block)
    if tiling and run.vectors.shape != (tiling.count, tiling.dimension):
        raise ValueError(f"The vectors are not the {block} blocks of an image of shape {shape}.")
    page = web_page(Experiment(Dataset("Run", run.vectors, tiling=tiling), (run,)))
    style = "width:100%;height:640px;border:0"
    return f'<iframe title="vqviz player" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
