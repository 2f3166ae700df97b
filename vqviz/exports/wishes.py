"""What a visitor may ask of a player, the likeliest first. prepared.py answers as much as fits."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from vqviz.experiment.runs import Experiment
from vqviz.lbg.rules import RULE_NAMES, parse_method
from vqviz.player.contract import Place, Setup
from vqviz.player.displays import stride_of
from vqviz.player.trajectory import Packed

SMALL_PASS = 50_000  # decisions: few enough to hold every search of every pass
RANKS = 7


class Wish(NamedTuple):
    rank: int  # 0 is what the player opens on
    question: Any  # the player's, or of the kind "searches", for those of a whole pass
    sampled: bool  # whether some of a grid's rows will do


def instant_switches(setup: Setup) -> list[str]:
    """Those that need no training."""
    return [name for name in setup["switches"] if name in RULE_NAMES and setup["instant"]]


def wishes(
    experiment: Experiment, trajectory: Packed, setup: Setup, place: Place, most_work: int
) -> Iterator[Wish]:
    """`most_work` limits the multiplications spent on other passes under other rules."""
    quiz = setup["question"]
    if quiz:
        place = quiz["revealedAt"]
    if place.get("plain"):
        return
    shown, stride = trajectory.passes_at(place), stride_of(experiment.dataset)
    small = len(experiment.run.vectors) * len(experiment.run.codebook) <= SMALL_PASS

    def about(
        rank: int, kinds: Sequence[str], methods: Sequence[str], everywhere: bool = False
    ) -> Iterator[Wish]:
        for method, (run, kept) in product(methods, enumerate(trajectory.kept)):
            rules = method if experiment.switchable else setup["rules"][run]
            passes = kept if everywhere else [shown[run]]
            for index, kind in product(sorted(passes, key=lambda k: abs(k - shown[run])), kinds):
                question = {"kind": kind, "run": run, "rules": rules, "pass": index}
                if kind == "search":
                    question["vector"] = place["vector"] // stride
                elif kind == "probe":
                    question["probe"] = place["probe"]
                elif kind == "searches":
                    question["vector"] = 0
                yield Wish(rank, question, sampled=everywhere and not small)

    first, *others = _methods(setup)
    selected = [kind for key, kind in (("vector", "search"), ("probe", "probe")) if key in place]
    if quiz:  # it has no switches, and no views of a whole pass
        yield from about(0, ["cost", *selected], [first])
        yield from about(1, ["cost"], [first], everywhere=True)
        if small:
            yield from about(3, ["searches"], [first], everywhere=True)
        return

    in_sight = ["cost", *trajectory.needs_at(place), *selected]
    if instant_switches(setup):
        in_sight.append("credit")
    other_views = [need for needs in trajectory.needs.values() for need in needs]
    work = experiment.run.passes[-1].full_search_ops().multiplications * len(trajectory.kept[0])
    affordable = others
    if work * len(others) > most_work:
        affordable = []

    yield from about(0, in_sight, [first, *others])
    # Credit takes a search under each of the other rules.
    stepping = [kind for kind in in_sight if kind != "credit" or affordable]
    yield from about(1, stepping, [first], everywhere=True)
    if small or selected or not setup["lesson"]:  # otherwise the screen is about the whole pass
        yield from about(2, ["searches"], [first])
    yield from about(2, in_sight, affordable, everywhere=True)
    if small:
        yield from about(2, ["searches"], others)
        yield from about(3, ["searches"], [first, *affordable], everywhere=True)
    yield from about(4, [*other_views, "searches"], [first])
    yield from about(5, other_views, [first], everywhere=True)
    yield from about(5, other_views, others)
    yield from about(6, ["searches"], others)
    yield from about(6, [*other_views, "searches"], [first, *affordable], everywhere=True)


def _methods(setup: Setup) -> list[str]:
    """The method on show, and then every other that the switches can reach."""
    on, switches = set(parse_method(setup["rules"][0]).names), instant_switches(setup)
    if not switches:
        return setup["rules"][:1]
    choices = [(True, False) if name in switches else (name in on,) for name in RULE_NAMES]
    reachable = (
        "+".join(name for name, chosen in zip(RULE_NAMES, choice, strict=True) if chosen) or "full"
        for choice in product(*choices)
    )
    return list(dict.fromkeys([setup["rules"][0], *reachable]))
