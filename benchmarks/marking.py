"""How long `vqviz assign` and `vqviz mark` take for a class of 60, each as a fresh command.

    python -m benchmarks.marking

Every student answers everything. A third have a wrong program, and all print it their own way.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from tests.homework import programs

STUDENTS = 60


def timed(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "vqviz", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    print(f"vqviz {arguments[0]}, {STUDENTS} students: {time.perf_counter() - start:.1f} s")


def answer_file(student, seed):
    rng, own = random.Random(seed), student["problems"]
    if seed % 3:
        program = programs.any_right_program(rng)
    else:
        program = programs.any_wrong_program(rng, rng.choice(list(programs.MISTAKES)))
    printer = rng.choice(list(programs.PRINTERS.values()))
    answers = own["trace"]["key"] | {"result": printer(program.run(own["vectors"], own["size"]))}
    answers |= {f"question-{k}": str(q["answer"]) for k, q in enumerate(own["questions"], 1)}
    stamp = {"format": "vqviz-answers", "version": 1, "saved": "2027-01-01T10:00:00Z"}
    return json.dumps(stamp | {"sheet": student["code"], "answers": answers})


def main(place):
    roster, folder, download = place / "roster.txt", place / "homework", place / "answers.zip"
    roster.write_text("".join(f"Student {k}\n" for k in range(STUDENTS)))
    timed("assign", roster, folder)
    students = json.loads((folder / "teacher.json").read_bytes())["students"]
    with zipfile.ZipFile(download, "w") as archive:
        for k, student in enumerate(students):
            archive.writestr(f"{k}/answers.json", answer_file(student, k))
    timed("mark", folder, download)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
