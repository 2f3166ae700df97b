"""The library's runs, taught to show themselves as the player in a notebook."""

from vqviz.experiment.saved import load_run, save_run
from vqviz.lbg.record.run import Run
from vqviz.lbg.train import train

__all__ = ["Run", "load_run", "save_run", "train"]


def _as_player(run: Run) -> str:
    from vqviz.exports.web_page import notebook_html  # slow to import

    return notebook_html(run)


Run.to_html = _as_player
