"""vqviz check, test-data, assign and mark."""

import argparse
import json
from pathlib import Path
from typing import Any

from vqviz.commands.common import command, naming


def add_to(commands: Any) -> None:
    add = command(commands, "check", _check, "judge the result of your own LBG")
    add("data", type=Path, metavar="DATA", help="the table of vectors that it trained on")
    add("result", type=Path, metavar="RESULT", help="a codebook or labels, or every iteration's")
    add("--size", type=int, required=True, metavar="N", help="codewords")
    add("--json", action="store_true", help="print the verdict as JSON")

    add = command(commands, "test-data", _test_data, "write vectors that expose an LBG's mistakes")
    add("file", type=Path, metavar="FILE", help="a new CSV file")

    add = command(commands, "assign", _assign, "make a homework sheet for each student")
    add("roster", type=Path, metavar="ROSTER", help="a list of names, or a course site's export")
    add("folder", type=Path, metavar="FOLDER", help="gets sheets/, and your private files")

    add = command(commands, "mark", _mark, "mark the answers, and write grades and feedback")
    add("folder", type=Path, metavar="FOLDER", help="as vqviz assign made it")
    add("answers", type=Path, nargs="+", metavar="ANSWERS", help="folders, zips or single files")


def _check(options: argparse.Namespace) -> None:
    from vqviz.homework.checking.verdict import check
    from vqviz.signals.files import read_bytes
    from vqviz.signals.tables import read_table

    with naming(options.data):
        vectors = read_table(options.data)
    with naming(options.result):
        result = read_bytes(options.result)
    verdict = check(vectors, result, options.size)
    lines = list(verdict.lines)
    if verdict.weak_data:
        lines.append("For data that can, run: vqviz test-data vectors.csv")
    if options.json:
        print(json.dumps({"right": verdict.right, "message": " ".join(lines)}))
    else:
        print(*lines, sep="\n")


def _test_data(options: argparse.Namespace) -> None:
    from vqviz.exports.csv_files import csv_file
    from vqviz.homework.data import AXES, COUNT, SIZE, practice_vectors
    from vqviz.signals.files import write_whole

    if options.file.exists():
        raise ValueError(f"{options.file} is there already. Give another name.")
    write_whole(options.file, csv_file(AXES, practice_vectors()))
    print(f"{options.file} has {COUNT} vectors of {len(AXES)}. Train {SIZE} codewords on them.")


def _assign(options: argparse.Namespace) -> None:
    from vqviz.homework.assign import assign
    from vqviz.homework.roster import read_roster
    from vqviz.wording.words import counted

    roster = read_roster(options.roster)
    new, absent = assign(roster, options.folder)
    print(f"{counted(len(roster), 'student')}, from {roster[0].name} to {roster[-1].name}.")
    print(f"{counted(len(new), 'new sheet')} in {options.folder / 'sheets'}.")
    if len(new) < len(roster):
        for student in new:
            print(f"New: {student.name} ({student.page})")
    for student in absent:
        print(f"Not on this roster, but kept: {student.name} ({student.page})")
    print("Hand out only the sheets. Marking needs teacher.json, so keep a copy of it.")


def _mark(options: argparse.Namespace) -> None:
    from vqviz.homework.grades import mark_class
    from vqviz.wording.words import counted

    summary = mark_class(options.folder, options.answers)
    for note in sorted(summary.notes):
        print(note)
    print(f"Marked {summary.marked} of {counted(summary.students, 'student')}.")
    print(f"Wrote {options.folder / 'grades.csv'}, and the pages in {options.folder / 'feedback'}.")
    if summary.earlier_grades:
        print(f"The grades that were there before are now {summary.earlier_grades}.")
