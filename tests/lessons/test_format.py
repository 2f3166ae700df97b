"""A teacher's own lesson works, or names the file, the line and what to write."""

import pytest

from vqviz.lessons.addresses import changed, read_shown
from vqviz.lessons.folder import lesson_files
from vqviz.lessons.prepared import prepare
from vqviz.lessons.text import read_course, read_lesson


@pytest.fixture
def lesson(tmp_path):
    def read(text, site=False, encoding="utf-8"):
        (tmp_path / "mine.md").write_bytes(text.encode(encoding))
        return read_lesson(tmp_path / "mine.md", site)

    return read


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("show: /images?size=64", "/image?"),
        ("show: /data=ring", "as in /?data=ring"),
        ("show: /savings", "cannot show “/savings”"),
        ("show: /?data=rings", "data=rings cannot be shown. Write one of blobs,"),
        ("show: /?sise=8", "Did you mean size?"),
        ("show: /?size=", "size= cannot be shown"),
        ("show: /?start=placed", "start=placed cannot be shown"),
        ("show: /?data=upload", "Write one of blobs,"),
        ("show: /?vector=9999", "Write one from 0 to 599"),
        ("show: /?codeword=16", "Write one from 0 to 15"),
        ("show: /?view=wipe", "no view=wipe"),
        ("show: /image?versus=tie", "Take versus out"),
        ("shwo: /?size=8", "begin the line with “show:”"),
        ("show /?size=8", "begin the line with “show:”"),
        ("chart: none", "Write one of savings,"),
        ("ask: ties", "Write one of split,"),
        ("ask: pde", "no good pde question"),
        ("case: Ring", "Write a label and an address"),
        ("case: Ring | data=rings", "data=rings cannot be shown"),
        ("It is {{distorsion}}.", "Did you mean distortion?"),
        ("It is {{psnr}}.", "no number called psnr"),
        ("## {{size}} codewords", "Put it in the text"),
        ("ask: tie\nask: pde", "one “ask:” line"),
    ],
)
def test_a_mistake_is_named(lesson, lines, advice):
    text = f"# Mine\n\n## One\n{lines}"
    with pytest.raises(ValueError, match=rf"^mine\.md, line {len(text.splitlines())}: ") as error:
        prepare(lesson(text).screens[0])
    assert advice in str(error.value)
    assert "default" not in str(error.value)


def test_what_people_really_type_works(lesson):
    text = "\ufeff# Mine\r\nWelcome.\r\n##One\r\n Show : http://localhost:8501/?v=1&size=3\r\n"
    mine = lesson(text + "{{ size }}, {{Size}}, {{pass size}}, $x^{{2}}$\r\n## Two\r\nCase: kept")
    assert (mine.title, [screen.title for screen in mine.screens]) == ("Mine", ["One", "Two"])
    assert prepare(mine.screens[0]).markdown == "Welcome.\n3, 3, 3, $x^{{2}}$"
    second = prepare(mine.screens[1])
    assert (second.settings.training.size, second.markdown) == (3, "Case: kept")


def test_code_is_left_alone(lesson):
    code = "```python\n## a comment\nshow: int\n```"
    (screen,) = lesson(f"## One\n{code}").screens
    assert prepare(screen).markdown == code


def test_another_encoding_is_named(lesson):
    with pytest.raises(ValueError, match=r"mine\.md is not in UTF-8"):
        lesson("## Café", encoding="cp1252")


def test_cases_change_the_address_for_one_screen(lesson):
    cases = "case: 2 | size=2\ncase: 8 | /?size=8\n{{size}} {{count}}"
    first, second = lesson(f"## A\nshow: /?count=50&size=4\n{cases}\n## B\n{{{{size}}}}").screens
    assert [prepare(first, case).markdown for case in (0, 1)] == ["2 50", "8 600"]
    assert prepare(second).markdown == "4"
    assert first.has_slider
    assert not lesson("## A\ncase: Ring | data=ring\ncase: 8 | size=8").screens[0].has_slider


def test_lines_for_the_app_or_the_site_only(lesson):
    text = "## A\napp only: Drag.\nsite only: Choose.\nsite only: case: Ring | data=ring"
    app, site = (prepare(lesson(text, site).screens[0]) for site in (False, True))
    assert (app.markdown, app.settings.data.name) == ("Drag.", "blobs")
    assert (site.markdown, site.settings.data.name) == ("Choose.", "ring")


def test_a_question_chooses_its_own_place_and_keeps_the_look(lesson):
    (screen,) = lesson("## A\nshow: /?plain=1&vector=3&pass=0\nask: centroid").screens
    shown = prepare(screen)
    assert shown.place == shown.question.asked_at
    assert shown.place.keys() == {"plain", "pass", "phase"}
    assert shown.question.revealed_at["plain"]


def test_order_clashing_names_and_one_bad_lesson(tmp_path):
    for name in ("11-tie", "10-mine", "4-tie", "9-speech", "._4-tie"):
        (tmp_path / f"{name}.md").write_text("## One")
    (tmp_path / "2-bad.md").write_text("## One\nshow: /?data=rings")
    assert list(lesson_files(tmp_path)) == ["bad", "tie", "speech", "mine", "11-tie"]
    course = read_course(tmp_path)
    assert [len(lesson.screens) for lesson in course.values()] == [0, 1, 1, 1, 1]
    assert course["bad"].problem.startswith("2-bad.md, line 2: ")


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://course.example.edu/vq/image?size=8", "image"),
        ("https://course.example.edu/vq?size=8", "points"),
        ("/unit/vq/?size=8", "points"),
        ("https://course.example.edu/vq/savings?size=8", None),
        ("/images/?size=8", None),
    ],
)
def test_an_address_may_have_a_base_path(address, source):
    address = changed(address, "size=4")
    if source:
        settings = read_shown(address).settings
        assert (settings.data.source, settings.training.size) == (source, 4)
    else:
        with pytest.raises(ValueError, match="cannot show"):
            read_shown(address)
