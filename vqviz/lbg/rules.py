"""The elimination rules, a row for each. Controls, legends, counts and explanations read this.

To add a rule: number its event, give it a row and a switch, and write its test in search.py.
"""

from typing import Literal, NamedTuple

DEFAULT_METHOD = "tie+pde+fixed"  # the rules that explain a run of method="fast"


class Fate(NamedTuple):
    """How a codeword's part in one search ended. The colours follow Okabe and Ito's."""

    name: str
    label: str
    colour: str
    shape: Literal["circle", "square", "diamond", "star", "x", "triangle-up", "triangle-down"]
    begun: bool  # whether any of its distance was computed


class Event(NamedTuple):
    """What the search notes. One fate may come about in several ways, at different prices."""

    fate: str
    text: str  # to be filled in with the numbers that were compared
    equal: str = ""  # the text for a value that equals its bound, if that needs another
    comparisons: int = 0  # its price, beyond its squared differences and the rules' tests


class Rule(NamedTuple):
    name: str
    label: str
    summary: str
    exact: bool
    fate: Fate  # of the codewords that it cuts
    events: dict[int, Event]
    tests: tuple[int, ...] = ()  # these events pay one comparison while the rule is on
    tests_components: tuple[int, ...] = ()  # these pay one after each component but the last
    needs_table: bool = False  # it pays for the table of spacings
    needs_fixed: bool = False  # it pays for finding the fixed codewords


START, SIBLING, CLOSER, FARTHER = range(4)
CUT_FIXED, KEPT, CUT_KIM_KANG, ENDS_WALK, CUT_TIE, CUT_PDE = range(4, 10)
RIVALS = (CLOSER, FARTHER, CUT_PDE)  # measured against the best so far

_PLAIN_FATES = (
    Fate("start", "start", "#009e73", "star", begun=True),
    Fate("closer", "closer", "#d55e00", "triangle-up", begun=True),
    Fate("farther", "farther", "#8a8f98", "circle", begun=True),
)
_PLAIN_EVENTS = {
    START: Event("start", "its own codeword: D = {value}"),
    SIBLING: Event(
        "farther",
        "other half: {value} > {bound}",
        "other half: {value} = {bound}, higher index",
        comparisons=1,
    ),
    CLOSER: Event(
        "closer", "{value} < best {bound}", "{value} = best {bound}, lower index", comparisons=1
    ),
    FARTHER: Event(
        "farther", "{value} > best {bound}", "{value} = best {bound}, higher index", comparisons=1
    ),
}
# Where a search does not start from the vector's own codeword.
FIRST_START = "no cell yet, so begin here: D = {value}"
SPLIT_START = "the nearer half: D = {value}"

_CUT_AS_FIXED = Fate("cut_fixed", "cut as fixed", "#cc79a7", "square", begun=False)
_TOO_FAR = Event("cut_tie", "spacing {value} > {factor}·D = {bound}")
_ROWS = (
    Rule(
        "fixed",
        "Fixed",
        "Skips codewords that lost last time and have not moved",
        exact=True,
        fate=_CUT_AS_FIXED,
        events={
            CUT_FIXED: Event(
                "cut_fixed",
                "unmoved; D = {value} < {bound} before",
                "unmoved; D = {value} as before",
            )
        },
        tests=(START,),  # "no farther than before?"
        needs_fixed=True,
    ),
    Rule(
        "kim-kang",
        "Kim–Kang (approximate)",
        "Skips every codeword that has not moved, and can miss the nearest",
        exact=False,
        fate=_CUT_AS_FIXED,
        events={
            KEPT: Event("start", "its cell is fixed: not searched"),
            CUT_KIM_KANG: Event("cut_fixed", "left out by Kim–Kang (approximate)"),
        },
        needs_fixed=True,
    ),
    Rule(
        "tie",
        "TIE",
        "Skips codewords too far away to win",
        exact=True,
        fate=Fate("cut_tie", "cut by TIE", "#2f8fdd", "x", begun=False),
        events={ENDS_WALK: _TOO_FAR, CUT_TIE: _TOO_FAR},  # the first past 4·D, and all the rest
        tests=(*RIVALS, ENDS_WALK),
        needs_table=True,
    ),
    Rule(
        "pde",
        "PDE",
        "Stops adding up a distance as soon as it cannot win",
        exact=True,
        fate=Fate("cut_pde", "cut by PDE", "#e69f00", "diamond", begun=True),
        events={
            CUT_PDE: Event(
                "cut_pde",
                "{value} > best {bound} at {components} of {dimension}",
                "{value} = best {bound} at {components} of {dimension}, higher index",
                comparisons=1,
            )
        },
        tests_components=RIVALS,
    ),
)

RULES = {rule.name: rule for rule in _ROWS}  # in the order in which they act
# From the most work to the least.
FATES = {fate.name: fate for fate in (*_PLAIN_FATES, *(rule.fate for rule in reversed(_ROWS)))}
_NUMBERED = _PLAIN_EVENTS | {n: event for rule in _ROWS for n, event in rule.events.items()}
EVENTS = [_NUMBERED[number] for number in range(len(_NUMBERED))]


def phrases(start: str = EVENTS[START].text) -> list[dict[str, str]]:
    texts = [{"text": e.text, "equal": e.equal} if e.equal else {"text": e.text} for e in EVENTS]
    texts[START] = {"text": start}
    return texts


class Rules(NamedTuple):
    """The switches that the search takes, in the order of a method's name."""

    tie: bool = False
    pde: bool = False
    fixed: bool = False
    kim_kang: bool = False
    tie_factor: float = 4.0

    @property
    def names(self) -> list[str]:
        """Of the rules that are on."""
        return [name for name, on in zip(RULE_NAMES, self, strict=False) if on]

    @property
    def rows(self) -> list[Rule]:
        return [RULES[name] for name in self.names]

    @property
    def method(self) -> str:
        return "+".join(self.names) or "full"

    @property
    def exact(self) -> bool:
        """Whether these rules always give full search's labels."""
        return all(rule.exact for rule in self.rows) and (not self.tie or self.tie_factor >= 4)

    @property
    def needs_table(self) -> bool:
        return any(rule.needs_table for rule in self.rows)

    @property
    def needs_fixed(self) -> bool:
        return any(rule.needs_fixed for rule in self.rows)

    def without(self, *names: str) -> "Rules":
        return _switches([name for name in self.names if name not in names], self.tie_factor)

    def without_fixed(self) -> "Rules":
        return self.without(*(rule.name for rule in self.rows if rule.needs_fixed))

    def made_exact(self) -> "Rules":
        """For a closing search. After an approximate pass, even `fixed` has nothing to rely on."""
        if self.exact:
            return self
        return _switches([rule.name for rule in self.without_fixed().rows if rule.exact], 4.0)


RULE_NAMES = tuple(switch.replace("_", "-") for switch in Rules._fields if switch != "tie_factor")


def _switches(names: list[str], tie_factor: float) -> Rules:
    return Rules._make([*(name in names for name in RULE_NAMES), float(tie_factor)])


def parse_method(method: str, tie_factor: float = 4.0) -> Rules:
    """The rules of a method. `fast` has none of its own: the default rules explain its passes."""
    if method == "fast":
        return parse_method(DEFAULT_METHOD)
    names = [] if method == "full" else str(method).split("+")
    if not set(names) <= set(RULES):
        raise ValueError(
            f"Unknown method {method!r}. Use 'full', 'fast', or any of "
            f"{', '.join(RULE_NAMES)} joined by '+'."
        )
    if "fixed" in names and "kim-kang" in names:
        raise ValueError("A method takes one fixed-codeword rule: fixed or kim-kang, not both.")
    return _switches(names, tie_factor)
