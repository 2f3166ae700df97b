"""Loading and compiling ahead of need, so that no later click has to wait for it."""

from importlib import import_module

SLOW_IMPORTS = ("pandas", "scipy.signal", "scipy.optimize", "vqviz.signals.tables")


def warm_up() -> None:
    """The compiled code serves every dimension, so once is enough."""
    from vqviz.lbg.record.repeated_tie import repeat_tie
    from vqviz.lbg.train import train

    repeat_tie(train([0, 1, 3, 7], 2, "fast", "kmeans++"), 0, 2)
    train([0, 1, 3, 7], 2)
    for name in SLOW_IMPORTS:
        import_module(name)
