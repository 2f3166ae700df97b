"""The views that the player offers of each kind of data. The first is the one that it opens on."""

from vqviz.player.contract import View

Panes = list[tuple[str, int | None]]


def _view(
    keys: str, label: str, panes: Panes, zooms: str, needs: str = "", rare: bool = False
) -> View:
    return View(
        keys=keys.split(),
        label=label,
        panes=panes,
        zooms=zooms,
        needs=needs.split(),
        pruning=bool(needs),
        rare=rare,
    )


def _each(kind: str, runs: int) -> Panes:
    return [(kind, run) for run in range(runs)]


def _one(*kinds: str) -> Panes:
    return [(kind, 0) for kind in kinds]


def _whole_pass(runs: int, zooms: str, needs: str = "work") -> list[View]:
    return [
        _view("grid", "Grid", _each("grid", runs), "grid", "grid"),
        _view("race", "Race", [("race", None), *_each("race", runs)], zooms, needs),
    ]


def of_points(runs: int, true: bool, rival: bool) -> list[View]:
    """Lines are drawn only where they have their `true` lengths."""
    planes = _each("plane", runs)
    cells = _view("cells pair", "Cells", planes + _one("rival") if rival else planes, "plane")
    if not true:
        return [cells, *_whole_pass(runs, "plane")]
    lines = _view("lines", "Lines", planes, "plane", "lines")
    # Beside another run or quantiser, the cells are what differs.
    flat = [cells, lines] if rival or runs > 1 else [lines, cells]
    return [*flat, *_whole_pass(runs, "plane", "work lines")]


def of_image(pairs: bool) -> list[View]:
    views = [
        _view("codebook fixed", "Codebook", _one("coded", "atlas"), "picture"),
        _view("pair wipe", "Original", _one("original", "coded"), "picture"),
        *_whole_pass(1, "picture"),
        _view("error", "Error", _one("coded", "error"), "picture", rare=True),
        _view("work", "Work", _one("coded", "work"), "picture", "work", rare=True),
    ]
    if pairs:
        views.insert(0, _view("pixels", "Pixel pairs", _one("coded", "plane"), "plane"))
    return views


def of_speech() -> list[View]:
    frames = _view("pair cells", "Frames", _one("plane", "envelopes", "spectrogram"), "plane")
    return [frames, *_whole_pass(1, "plane")]
