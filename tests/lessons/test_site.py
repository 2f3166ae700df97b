import base64
import io
import zipfile
import zlib

import numpy as np
import pytest

from tests.examples import experiment_of
from vqviz.cli import main
from vqviz.experiment.packing import unpack
from vqviz.experiment.settings import Settings
from vqviz.exports.prepared import Store, fill
from vqviz.lessons.site.folder import RECORD, write_site
from vqviz.lessons.site.prose import as_html
from vqviz.lessons.site.publishing import zipped_site
from vqviz.lessons.site.screens import Runs, states_of
from vqviz.lessons.text import read_course, read_lesson
from vqviz.player.setup import setup_of

LESSON = "# Mine\n## First\nshow: /?data=twelve&plain=1\nIt has {{count}} vectors.\n"


@pytest.fixture
def lessons(tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/1-mine.md").write_text(LESSON)
    return tmp_path / "lessons"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def opened(part):
    return unpack(zlib.decompress(base64.b64decode(part)))


def test_publishing_again_replaces_only_its_own_files(lessons, tmp_path, capsys):
    site = tmp_path / "new/site"
    assert main(["publish", str(site), "--lessons", str(lessons)]) == 0
    assert "Mine" in capsys.readouterr().err
    first = contents(site)
    assert b"It has 12 " in b"".join(first.values())
    with zipfile.ZipFile(io.BytesIO(zipped_site(lessons))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == first

    theirs = {"notes.txt": b"mine", "course/extra.js": b"also mine"}
    for name, content in theirs.items():
        (site / name).write_bytes(content)
    (lessons / "1-mine.md").write_text(LESSON.replace("twelve", "three"))
    assert main(["--lessons", str(lessons), "publish", str(site)]) == 0
    assert main(["publish", str(tmp_path / "fresh"), "--lessons", str(lessons)]) == 0
    assert contents(site) == contents(tmp_path / "fresh") | theirs != first | theirs


@pytest.mark.parametrize("name", ["index.html", "course/a.js", "course", RECORD])
def test_another_file_in_the_way_stops_all_writing(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("the teacher's")
    with pytest.raises(ValueError, match=name.split("/")[-1]):
        write_site(tmp_path, {"index.html": b"page", "course/a.js": b"a"})
    assert contents(tmp_path) == {name: b"the teacher's"}


def test_a_file_that_the_teacher_changed_is_neither_replaced_nor_removed(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "old.js": b"old", "changed.js": b"old"})
    (tmp_path / "changed.js").write_text("changed")
    write_site(tmp_path, {"index.html": b"2"})
    assert set(contents(tmp_path)) == {"index.html", "changed.js", RECORD}
    (tmp_path / "index.html").write_text("changed")
    with pytest.raises(ValueError, match="has been changed"):
        write_site(tmp_path, {"index.html": b"3"})
    assert (tmp_path / "index.html").read_text() == "changed"


def test_publishing_that_was_cut_off_can_be_repeated(tmp_path, monkeypatch):
    def until_the_page(path, content):
        if path.name == "index.html":
            raise KeyboardInterrupt
        path.write_bytes(content)

    write_site(tmp_path, {"index.html": b"1", "a.js": b"a"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("vqviz.lessons.site.folder.write_whole", until_the_page)
        write_site(tmp_path, {"index.html": b"2", "b.js": b"b"})
    write_site(tmp_path, {"index.html": b"3", "c.js": b"c"})
    assert set(contents(tmp_path)) == {"index.html", "c.js", RECORD}


@pytest.mark.parametrize("line", ["ask: nothing", "{{nothing}}", "$x^$"])
def test_a_faulty_lesson_is_named_and_nothing_is_written(lessons, tmp_path, capsys, line):
    (lessons / "2-faulty.md").write_text(f"{LESSON}{line}\n")
    assert main(["publish", str(tmp_path / "site"), "--lessons", str(lessons)]) == 1
    assert "2-faulty.md, line" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_prose_has_formulas_tables_and_terms():
    page = as_html("A **cell** & a cell: $a<b$ `cell`\n\n$$\nx^2\n$$\n\n| PDE |\n|--:|\n| 1 |")
    assert page.count("<dfn") == 2 and "&amp; a cell:" in page and "<code>cell</code>" in page
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in page
    assert 'display="block"' in page and "<msup><mi>x</mi><mn>2</mn></msup>" in page
    assert '<td style="text-align:right">1</td>' in page


@pytest.mark.parametrize(
    "text", ["<b>a</b>", r"$\text{<b>a</b>}$", "`a\n\n<b>`", "$ a\n\n<b> $", "![<b>](a.png)"]
)
def test_tags_stay_text(text):
    assert "<b>" not in as_html(text) and "&lt;b&gt;" in as_html(text)


def test_links_lead_only_where_the_site_can_go():
    assert 'href="#tie/2"' in as_html("[a](/lessons?lesson=tie&screen=2)")
    assert "href" not in as_html(r"[a](/savings?tab=size) $\href{b}{c}$")
    picture = as_html("![A plot](https://example.org/a.png)")
    assert "<img" not in picture and 'href="https://example.org/a.png"' in picture


def test_states_are_the_cases_the_escapes_and_the_different_questions(tmp_path, caplog):
    (tmp_path / "a.md").write_text(
        "## A\nshow: /?size=7&switches=escape&pass=999\ncase: a | seed=0\ncase: b | seed=1\n"
        "## B\nshow: /?count=100&size=8\nask: tie\n"
        "## C\nshow: /?data=twelve&size=2\nask: split\n"
        "## D\nshow: /?data=twelve&tool=codewords\n"
    )
    runs = Runs()
    cases, many, few, tool = (states_of(s, runs) for s in read_lesson(tmp_path / "a.md").screens)
    escapes = [(state.case, state.flipped, state.setup["escape"]) for state in cases]
    assert escapes == [(0, False, False), (0, True, True), (1, False, False), (1, True, True)]
    assert len({str(state.setup["question"]) for state in many}) == len(many) == 6
    assert len({str(state.setup["question"]) for state in few}) == len(few) < 6
    assert len({state.store for state in many}) == 1
    assert "tool" not in tool[0].place
    assert len(caplog.messages) == 1 and "“D” goes without tool=codewords" in caplog.text


def test_no_bundled_screen_asks_for_a_drag():
    screens = [screen for lesson in read_course(site=True).values() for screen in lesson.screens]
    for screen in screens:
        assert "drag" not in " ".join(line.text for line in screen.prose).lower()
        assert "tool" not in screen.link.position or len(screen.cases) > 1


def test_players_share_the_room_and_each_gets_its_opening_first():
    experiments = [experiment_of(Settings().changed(seed=seed)) for seed in (1, 2)]
    stores, place = list(map(Store, experiments)), {"pass": 5, "vector": 7}
    fill([(s, s.wishes(setup_of(s.experiment, place), place)) for s in stores], room=900_000)
    sizes = [sum(map(len, s.parts.values())) - len(s.parts["trajectory"]) for s in stores]
    assert min(sizes) > 400_000 and sum(sizes) <= 900_000
    for store in stores:
        assert {"lines/0/full/5", "search/0/pde/5/7"} <= set(store.parts)


def test_a_sampled_grid_has_the_rows_that_it_names():
    experiment = experiment_of(Settings().changed(count=2000, size=32))
    store, place = Store(experiment), {"pass": 6, "view": "grid", "switches": []}
    fill([(store, store.wishes(setup_of(experiment, place), place))], room=300_000)
    for index, rows in ((6, 2000), (7, 500)):
        grid = opened(store.parts[f"grid/0/tie+pde+fixed/{index}"])
        assert len(grid["vectors"]) == rows == 2000 / grid["every"]
        whole = experiment.run.passes[index].fate_grid()
        assert np.array_equal(grid["fates"], whole[grid["vectors"]])
