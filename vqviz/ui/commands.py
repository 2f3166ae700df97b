"""What the player tells Python to do. player/web/hosts/app.js is the other end."""

from typing import Any

from vqviz.experiment.settings import MAX_COUNT, flat
from vqviz.lbg.options import as_codebook, as_vectors
from vqviz.lbg.rules import parse_method
from vqviz.ui.state import Slot, Stroke, Values, visit

Command = dict[str, Any]
UNDO_DEPTH = 40
PLAYER_ONLY = ("file", "saved")  # these leave the rest of the page as it is


def obey(commands: list[Command], slot: Slot) -> bool:
    """Each of them once, however often it comes. Returns whether the whole page must follow."""
    whole_page = False
    for command in commands:
        if command["id"] <= slot.obeyed:
            continue
        slot.obeyed = command["id"]
        try:
            _obey(command, slot)
        except ValueError as error:
            visit().errors.append(str(error))
        # A switch of rule is drawn first. The player then asks for the page with "refresh".
        whole_page |= command["kind"] not in (*PLAYER_ONLY, "rule")
    return whole_page


def _obey(command: Command, slot: Slot) -> None:
    match command:
        case {"kind": "rule", "name": name, "on": on}:
            switch_rule(slot, name, on)
        case {"kind": "escape", "on": on}:
            slot.change(escape=bool(on))
        case {"kind": "turn", "name": "presenting" | "expanded" as name, "on": on}:
            setattr(visit(), name, bool(on))
        case {"kind": "edit", "name": name, "values": values}:
            _stroke(slot, _drawn(name, values))
        case {"kind": "undo"}:
            _undo(slot)
        case {"kind": "place", "place": place}:
            slot.place = place
            visit().played.add(slot.settings.data.source)
            visit().say_again()
        case {"kind": "refresh"}:
            visit().say_again()
        case {"kind": "answer", "right": right} if slot.goto:
            visit().answers.setdefault(slot.goto["token"], bool(right))
        case {"kind": "file"}:
            slot.file = command
        case {"kind": "saved", "file": file} if slot.file and slot.file["id"] == file:
            slot.file = None


def switch_rule(slot: Slot, name: str, on: bool) -> None:
    rules, rule = parse_method(slot.settings.rules.method), parse_method(name)
    if on and rule.needs_fixed:  # a method has one fixed-codeword rule at most
        rules = rules.without_fixed()
    names = [*rules.names, name] if on else rules.without(name).names
    slot.change(rules=parse_method("+".join(names) or "full").method)


def _drawn(name: str, values: list[float]) -> Values:
    if name == "codewords":
        codebook = as_codebook(as_vectors(values).reshape(-1, 2), 2)
        return {"start": "placed", "codewords": flat(codebook), "size": len(codebook)}
    points = flat(as_vectors(values[: 2 * MAX_COUNT])) if values else ()
    return {"data": "drawn", "points": points}


def _stroke(slot: Slot, after: Values) -> None:
    kept, data = visit().drawing.points, slot.settings.data
    before = {key: slot.settings.value(key) for key in after}
    slot.undo = [*slot.undo[-UNDO_DEPTH:], Stroke(before, after, kept)]
    _edit(slot, after, after.get("points", kept))
    is_another = data.name != "drawn" or data.points != kept
    if kept and is_another and visit().drawing.points != kept:
        slot.remark = "This replaces your earlier drawing. Undo brings that one back."


def _undo(slot: Slot) -> None:
    """Takes back what a stroke set, but nothing that has been chosen since."""
    if slot.undo:
        before, after, kept = slot.undo.pop()
        values = {key: before[key] for key in before if slot.settings.value(key) == after[key]}
        _edit(slot, values, kept)


def _edit(slot: Slot, values: Values, points_to_keep: tuple[float, ...]) -> None:
    """Unlike a change of data set, an edit keeps the start and the size."""
    slot.settings = slot.settings.changed(**values)
    here, data, training = visit(), slot.settings.data, slot.settings.training
    here.has_drawn = True
    if not slot.start_name:  # a lesson's points are not the visitor's own drawing
        here.drawing.points = points_to_keep
    if training.start == "placed" and data.name != "upload":
        here.drawing.placed[slot.start_name or data.name] = training.codewords
