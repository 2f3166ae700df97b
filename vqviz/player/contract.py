"""What Python and the player's JavaScript say to each other.

The browser first gets a Trajectory: all that is the same under every exact rule. Whatever depends
on the rules, it asks for pass by pass, so that switching a rule sends only a small answer.
Arrays arrive flat. A "vector" is a position among those drawn: the run's vector i·stride.
"""

from typing import Any, Literal, NotRequired, TypedDict

from vqviz.lbg.distance import Array

Place = dict[str, Any]  # where the player stands: the POSITION keys of experiment/links.py


class View(TypedDict):
    keys: list[str]  # its name in links, then the names of the views that it has replaced
    label: str
    panes: list[tuple[str, int | None]]  # a kind of pane, and its run; None is full search
    zooms: str  # the viewport that its panes share
    needs: list[str]  # the kinds of answer that it is drawn from
    pruning: bool  # whether it is about the rules
    rare: bool  # behind More


class Codebook(TypedDict):
    size: int
    positions: NotRequired[Array]  # on the plane
    tiles: NotRequired[Array]  # for an image
    envelopes: NotRequired[Array]  # for speech


class Cells(TypedDict):
    """Cell k is the polygon corners[offsets[k]:offsets[k + 1]]."""

    corners: Array
    offsets: Array


class History(TypedDict):
    """For each codeword: its cell's vectors, those that came and went, and what the update did."""

    count: Array
    gained: Array
    lost: Array
    moved: NotRequired[Array]
    state: NotRequired[Array]  # an index into the trajectory's states
    guard: NotRequired[dict[str, dict[str, Any]]]  # by codeword: what Kim–Kang's guard compared


class PassShown(TypedDict):
    title: str
    codebook: int  # an index into its run's codebooks
    parents: Array | None  # after a split: each codeword's parent
    jumps: list[int]  # the codewords that have just escaped
    labels: Array
    switched: Array  # for each vector, whether it changed cell
    reseeded: list[int]
    cells: Cells | None
    history: History
    distortion: str
    rivalled: str | None  # its caption beside a rival


class RunShown(TypedDict):
    label: str
    passes: list[PassShown | None]  # a long run leaves some out
    codebooks: list[Codebook]
    distortions: Array


# One run's part of a step. "pass" is a keyword, so this cannot be a class.
Moment = TypedDict(
    "Moment",
    {
        "pass": int,
        "partition": int | None,  # the last pass that has been searched: this, or the one before
        "judged": int | None,  # the pass whose update made the codewords fixed or changing
        "codebook": int,  # the one on show
        "painted": int,  # the one that an image is rebuilt from
        "fixed": Array,
        "caption": str,
    },
)
Step = TypedDict(
    "Step",
    {
        "pass": int,
        "phase": str,
        "title": str,
        "sentence": str,
        "summary": NotRequired[str],  # stands for the whole pass, when stepping by iteration
        "plain": NotRequired[str],  # for a lesson that has taught no more than codewords
        "moments": list[Moment],
        "parted": NotRequired[Array],  # in lockstep, the vectors on which the runs disagree
        "parting": NotRequired[bool],  # whether they first do so here
    },
)


class Flat(TypedDict):
    points: Array
    box: Array
    title: str
    axes: list[str]
    true: bool  # whether distances on the page are the real ones
    grid: float  # what drawn points snap to; 0 where they cannot be edited
    mostPoints: int
    starts: Array  # the codewords that the Codewords tool begins from
    drawn: NotRequired[Array]  # where many vectors coincide, one of each


class Picture(TypedDict):
    pixels: Array
    height: int
    width: int
    channels: int
    block: tuple[int, int]
    grid: tuple[int, int]  # blocks down and across


class Sound(TypedDict):
    name: str
    frames: Array  # the spectrogram's column for each of vectors first, first + 1, …
    first: int
    envelopes: Array  # of those frames
    spectrogram: Array
    columns: int
    hop: float  # seconds
    range: list[float]  # of the envelopes, in dB
    top: float  # kHz


class RivalShown(TypedDict):
    caption: str
    positions: Array
    labels: Array
    borders: Array  # rows of x1, y1, x2, y2
    depths: Array
    nested: bool
    wasted: Array
    astray: Array


class Trajectory(TypedDict):
    noun: str  # what a vector is called
    unit: str  # of distortion
    count: int
    dimension: int
    size: int
    stride: int
    views: list[View]
    plane: Flat | None
    picture: Picture | None
    sound: Sound | None
    rival: RivalShown | None
    runs: list[RunShown]
    steps: list[Step]
    opening: Place  # a step worth seeing, and a vector worth clicking
    introduction: str
    listing: list[dict[str, Any]]  # the algorithm's lines
    remarks: list[str]
    # The same for every run.
    rules: list[dict[str, str]]
    escape: dict[str, str]
    fates: dict[str, dict[str, Any]]
    fateOfEvent: list[str]
    states: list[str]
    glossary: dict[str, Any]


class Setup(TypedDict):
    """What a page lets its player do."""

    rules: list[str]  # the method on show, for each run
    switches: list[str]  # the rules on offer, and perhaps "escape"
    instant: bool  # whether switching one leaves the trajectory as it is
    escape: bool
    tools: list[str]
    lesson: bool
    empty: bool  # a drawing with no points, over the frame of the last run
    question: dict[str, Any] | None  # see lessons/questions


Question = TypedDict(
    "Question",
    {
        "kind": Literal["cost", "credit", "work", "lines", "grid", "search", "probe"],
        "run": int,
        "rules": str,
        "pass": int,
        "vector": NotRequired[int],
        "probe": NotRequired[list[float]],
    },
)


class Cost(TypedDict):
    label: str
    distances: int
    possible: int
    counter: str  # the two above, in words
    multiplications: int
    fullMultiplications: int
    overhead: int  # the part of the multiplications that comes before any search
    table: bool
    saving: str
    sentences: dict[str, str]  # for the phases that the rules have a part in


class Work(TypedDict):
    work: Array  # multiplications, for each drawn vector and those up to the next


class Fates(TypedDict):
    vectors: Array  # one for each row
    fates: Array  # rows × codewords, as positions in the trajectory's fates
    every: int  # 1 unless the rows are a sample


class Searches(TypedDict):
    """Of vectors first, first + 1, …. Search k is log[offsets[k]:offsets[k + 1]]."""

    first: int
    vectors: Array
    log: dict[str, Array]  # event, codeword, components, value, bound, and the digits to show
    offsets: Array
    fates: Array
    thresholds: Array
    ops: Array
    envelopes: Array | None
    # The same for all the vectors of a pass.
    codebook: Array
    rows: dict[str, dict[str, Array]]  # by starting codeword: its rivals and their spacings
    fixed: Array
    factor: float | None  # TIE's, if it is on
    phrases: list[dict[str, str]]
    fullOps: tuple[int, ...]


class Refusal(TypedDict):
    problem: str


Credit = dict[str, str]  # by rule: what it adds to the others
Answer = Cost | Credit | Work | Fates | Searches | Refusal
