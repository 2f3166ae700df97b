"""Reading a setting from text. Links and controls get the same checks."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from vqviz.experiment.settings import BLOCKS, MAX_COUNT, MAX_ITERATIONS, MAX_SEED, RIVAL_NAMES, flat
from vqviz.lbg.options import as_vectors
from vqviz.lbg.rules import RULE_NAMES, parse_method
from vqviz.lbg.starts import STARTS
from vqviz.limits import MAX_CODEWORDS

Parser = Callable[[str], Any]


def one_of(choices: Collection[str]) -> Parser:
    def parse(text: str) -> str:
        if text not in choices:
            raise ValueError(text)
        return text

    return parse


def between(low: float, high: float) -> Parser:
    def parse(text: str) -> float:
        number = type(low)(text)
        if not low <= number <= high:
            raise ValueError(text)
        return number

    return parse


def or_auto(parse: Parser) -> Parser:
    return lambda text: None if text == "auto" else parse(text)


def switch(text: str) -> bool:
    return one_of(("0", "1"))(text) == "1"


def method(text: str) -> str:
    """In a fixed order. An address turns a typed + into a space."""
    names = text.replace(" ", "+").split("+")
    if names == ["fast"]:
        raise ValueError(text)
    parse_method("+".join(names))
    return "+".join(name for name in RULE_NAMES if name in names) or "full"


def pairs(most: int) -> Parser:
    def parse(text: str) -> tuple[float, ...]:
        if not text:
            return ()
        if text.count(",") >= 2 * most:
            raise ValueError(text)
        return flat(as_vectors(np.reshape([float(part) for part in text.split(",")], (-1, 2))))

    return parse


def numbers(count: int) -> Parser:
    def parse(text: str) -> list[float]:
        if text.count(",") != count - 1:
            raise ValueError(text)
        return [between(-1e100, 1e100)(part) for part in text.split(",")]

    return parse


def some_of(choices: Collection[str]) -> Parser:
    return lambda text: [one_of(choices)(name) for name in text.split(",") if name]


# The keys of a link, which never change meaning. docs/formats.md lists them.
PARSERS: dict[str, Parser] = {
    "data": str,  # checked against DATA, which depends on the source
    "count": between(2, MAX_COUNT),
    "seed": between(0, MAX_SEED),
    "correlation": between(-1.0, 1.0),
    "block": one_of(BLOCKS),
    "colour": switch,
    "which": between(0, 999),
    "whole": switch,
    "size": between(1, MAX_CODEWORDS),
    "start": one_of((*STARTS, "placed")),
    "delta": or_auto(between(1e-100, 1e100)),
    "refine": switch,
    "stop": one_of(("relative", "absolute", "still")),
    "tolerance": between(0.0, 1e100),
    "iterations": between(1, MAX_ITERATIONS),
    "escape": switch,
    "rules": method,
    "factor": between(1.0, 4.0),
    "alpha": or_auto(between(0.0, 1e100)),
    "versus": lambda text: text if text in ("", *STARTS, *RIVAL_NAMES) else method(text),
    "points": pairs(MAX_COUNT),
    "codewords": pairs(MAX_CODEWORDS),
}
