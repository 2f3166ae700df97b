"""Loading and compiling ahead of need, so that no later click has to wait for it."""

import pkgutil
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module

from vqviz.ui import memory

QUIET_SECONDS, LONGEST_WAIT = 0.5, 3
PACKAGES = ("vqviz.ui.pages", "vqviz.ui.parts")
LIBRARIES = ("pandas", "pyarrow", "scipy.signal", "scipy.optimize", "vqviz.signals.tables")


def at_launch() -> None:
    """What the opening page needs, loaded while the browser opens."""
    import_module("vqviz.ui.app")
    begin()
    import_module("vqviz.ui.pages.points")


@cache
def begin() -> None:
    """Both give way to visitors, whose small jobs need no compiled code."""
    from vqviz.lbg.kernels.warm import compile_all

    threading.Thread(target=compile_all, args=[_wait_for_a_lull], daemon=True).start()
    threading.Thread(target=_load_the_rest, args=[_wait_for_a_lull], daemon=True).start()


def warm_up() -> None:
    """All of it, before anyone comes."""
    from vqviz.lbg.kernels.warm import compile_all

    compile_all()
    _load_the_rest(lambda: None)


def _wait_for_a_lull() -> None:
    """An import holds Python up for everyone. A busy class may never leave a lull."""
    latest = time.monotonic() + LONGEST_WAIT
    while not memory.server.idle_for(QUIET_SECONDS) and time.monotonic() < latest:
        time.sleep(QUIET_SECONDS / 5)


def _load_the_rest(pause: Callable[[], None]) -> None:
    """The likeliest to be needed next come first."""
    for package in PACKAGES:
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            pause()
            import_module(module.name)
    for step in (_draw_a_chart, _analyse_the_voices):
        pause()
        step()
    for library in LIBRARIES:
        pause()
        import_module(library)


def _draw_a_chart() -> None:
    from plotly.graph_objects import Bar, Figure, Heatmap, Scatter

    Figure([Bar(), Scatter(), Heatmap()], {"xaxis_title": "x"}).to_json()


def _analyse_the_voices() -> None:
    from vqviz.experiment import datasets
    from vqviz.experiment.settings import DEFAULTS

    datasets.load(DEFAULTS["speech"].data)
