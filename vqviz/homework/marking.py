"""One student's marks."""

from collections.abc import Mapping
from dataclasses import dataclass

from vqviz.homework.checking.verdict import Verdict, check
from vqviz.homework.folder import Marks, Problems
from vqviz.homework.follow_through import Outcome, mark_trace
from vqviz.homework.typed import as_number

PARTS = ("Trace", "Pruning", "Program")


@dataclass(frozen=True)
class Marked:
    typed: Mapping[str, str]
    outcomes: dict[str, Outcome]  # by box
    verdict: Verdict  # on their own LBG
    earned: tuple[int, int, int]  # in each of the PARTS


def available(problems: Problems, marks: Marks) -> tuple[int, int, int]:
    boxes, questions = len(problems.trace.key), len(problems.questions)
    return boxes * marks.box, questions * marks.question, marks.program


def mark(problems: Problems, marks: Marks, typed: Mapping[str, str]) -> Marked:
    boxes = mark_trace(problems.trace, typed)
    questions = {
        f"question-{k}": _outcome(typed.get(f"question-{k}", ""), question.answer)
        for k, question in enumerate(problems.questions, 1)
    }
    verdict = _judge_program(problems, typed.get("result", ""))
    earned = (
        marks.box * sum(outcome in ("right", "carried") for outcome in boxes.values()),
        marks.question * sum(outcome == "right" for outcome in questions.values()),
        marks.program if verdict.right else 0,
    )
    return Marked(typed, boxes | questions, verdict, earned)


def _outcome(text: str, answer: float) -> Outcome:
    if not text.strip():
        return "blank"
    return "right" if as_number(text) == answer else "wrong"


def _judge_program(problems: Problems, result: str) -> Verdict:
    if not result.strip():
        return Verdict(False, ("No result was pasted.",))
    try:
        return check(problems.vectors, result.encode(), problems.size, problems.our_distortion)
    except ValueError as error:
        return Verdict(False, (str(error),))
