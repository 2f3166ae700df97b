"""The examples in the README and docs/ run, and their links lead somewhere."""

import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT
from tests.examples import read_address
from vqviz.cli import main
from vqviz.experiment.datasets import load
from vqviz.experiment.links import PAGE, POSITION
from vqviz.experiment.runs import run_experiment
from vqviz.experiment.values import PARSERS
from vqviz.lessons.facts import facts
from vqviz.lessons.text import read_lesson
from vqviz.signals.files import ASSETS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_resolve(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ASSETS / "photos/text.png", "photo.png")
    shutil.copy(ASSETS / "speech/en/a.flac", "word.flac")
    (tmp_path / "points.csv").write_text(
        "x,y\n" + "".join(f"{k},{k * k % 17}\n" for k in range(40))
    )
    text, names = page.read_text("utf-8"), {}
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "python":
            exec(code, names)
        elif language == "markdown":
            (tmp_path / "lesson.md").write_text(code, "utf-8")
            for screen in read_lesson(tmp_path / "lesson.md").screens:
                experiment = run_experiment(screen.link.settings, load(screen.link.settings.data))
                assert "{{" not in screen.filled(facts(experiment, screen.link.position))
        for line in re.findall(r"^vqviz ([a-z].*)", code, re.MULTILINE):
            assert main(shlex.split(line, comments=True)) == 0
    for address in re.findall(r"`(/\w*\?[^`]+)`", text):
        assert read_address(address).complaints == []
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_every_key_of_a_link_is_documented():
    text = (ROOT / "docs/formats.md").read_text("utf-8")
    assert [key for key in (*PARSERS, *POSITION, *PAGE) if f"`{key}`" not in text] == []
