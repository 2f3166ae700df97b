import io
import os
import re
import zipfile

from playwright.sync_api import expect

from tests.browser.conftest import fetch, new_run
from tests.browser.driver import PLAYER, Server, choose, drag, settle, spot
from tests.lessons.test_lessons import SCREENS, shown

PHONE = {"width": 390, "height": 740}
HIDES_ROWS = "all => all.map((each) => each.scrollHeight > each.clientHeight + 1)"
NEXT, PROSE = ".st-key-next button", ".st-key-prose"


def answer(page, question, values):
    quiz = page.get_by_test_id("question")
    expect(page.locator(".sentence")).to_contain_text(question.prompt)
    if question.kind == "point":
        for field, coordinate in zip(quiz.locator("input").all(), values, strict=True):
            field.fill(str(coordinate).replace(".", ","))  # as half the world types it
    else:
        for value in values:
            quiz.locator("button").get_by_text(str(value), exact=True).click()
    quiz.get_by_role("button", name="Check").click()
    return quiz


def test_the_whole_course_on_a_phone(visit):
    page = visit("/lessons", viewport=PHONE)
    for name, screen in SCREENS.items():
        page.wait_for_url(re.compile("lesson={}&screen={}".format(*name.split("-"))))
        expect(page.get_by_role("heading", name=screen.title, exact=True)).to_be_in_viewport()
        picture = page.locator("canvas[data-pane]" if screen.has_player else ".stPlotlyChart").first
        expect(picture).to_be_in_viewport()
        assert picture.bounding_box()["y"] < PHONE["height"] / 2, name
        expect(page.locator(NEXT)).to_be_in_viewport(ratio=1)
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        if screen.ask:
            question = shown(name).question
            expect(page.locator(".sentence")).to_contain_text(question.prompt)
            assert not any(page.locator(".quiz .scroll").evaluate_all(HIDES_ROWS)), name
            quiz = answer(page, question, question.solution)
            expect(quiz).to_have_attribute("data-right", "true")
            expect(quiz.get_by_text("Right.")).to_be_in_viewport()
            settle(page)
        if name == "tie-1":  # the inspector pushes the text down, and Next must come back up
            page.get_by_role("button", name="Read").click()
            expect(page.locator(PROSE)).to_be_in_viewport(ratio=1)
        if name == "quiz-5":
            expect(page.locator(".st-key-choice")).to_contain_text("Score: 4 of 4")
        if screen is not list(SCREENS.values())[-1]:
            page.locator(NEXT).click()
    expect(page.get_by_role("button", name="The end")).to_be_disabled()


def test_wrong_answers_are_explained_and_only_the_first_answer_scores(visit):
    page = visit("/lessons?lesson=quiz&screen=1")
    expect(page.get_by_role("button", name="Play")).to_be_hidden()
    step = page.locator(PLAYER).get_attribute("data-step")
    page.keyboard.press("End")
    assert page.locator(PLAYER).get_attribute("data-step") == step  # no peeking

    question = shown("quiz-1").question
    quiz = answer(page, question, [])
    expect(quiz).to_have_attribute("data-right", "false")
    expect(quiz).to_contain_text(question.reasons[question.solution[0]])
    settle(page)
    page.get_by_role("button", name="Another question").click()
    question = shown("quiz-1", variant=1).question
    expect(answer(page, question, question.solution)).to_have_attribute("data-right", "true")
    settle(page)

    page.locator(NEXT).click()
    question = shown("quiz-2").question  # a second click replaces the first
    expect(answer(page, question, [1, *question.solution])).to_have_attribute("data-right", "true")
    expect(page.locator(".decisions [aria-current] b")).to_have_text(str(question.codeword))
    for title in ("Centroids", "Fixed codewords", "Homework"):
        settle(page)
        page.locator(NEXT).click()
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator(".st-key-choice")).to_contain_text(
        "Score: 1 of 4, with 2 questions not answered"
    )


def test_a_place_can_be_clicked_at_any_variant(visit):
    page = visit("/lessons?lesson=steps&screen=2&question=1000000000")
    expect(page.locator(PLAYER)).not_to_contain_text("fixed")
    page.mouse.click(*spot(page))
    fields = page.get_by_test_id("question").locator("input")
    assert [field.input_value() for field in fields.all()] == ["7.5", "6"]
    prompt = page.locator(".sentence").inner_text()
    page.get_by_role("button", name="Another question").click()
    expect(page.locator(".sentence")).not_to_have_text(prompt)


def test_a_student_s_own_start_comes_back_and_escapes(visit):
    page = visit("/lessons?lesson=starts&screen=2")
    expect(page.locator(PROSE)).to_contain_text("distortion 8.208")
    with new_run(page):
        drag(page, spot(page, 0.55, 0.3), spot(page, 0.6, 0.3))  # a fifth codeword
    expect(page.locator(PROSE)).not_to_contain_text("distortion 8.208")
    own = page.locator(PLAYER).get_attribute("data-run")
    for _ in range(2):
        with new_run(page):
            page.locator(NEXT).click()
    expect(page.locator(PLAYER)).to_have_attribute("data-run", own)
    with new_run(page):
        page.locator(PLAYER).get_by_role("button", name="Escape").click()


def test_a_case_changes_text_and_picture_and_survives_a_reload(visit):
    page = visit("/lessons?lesson=vectors&screen=2")
    with new_run(page):
        box = page.locator(".stSlider").bounding_box()
        middle = box["y"] + box["height"] / 2
        drag(page, (box["x"] + 6, middle), (box["x"] + box["width"] / 5, middle))
    gain = re.search(r"gains (\S+ dB)", shown("vectors-2", case=1).markdown)[1]
    page.wait_for_url(re.compile("case=1"))
    page.reload()
    expect(page.locator(PROSE)).to_contain_text(gain)
    expect(page.locator(PLAYER)).to_contain_text(gain)


def test_a_teacher_s_mistakes_are_named_and_stop_nothing_else(visit, tmp_path):
    (tmp_path / "1-bad.md").write_text("# Bad\n## One\nshow: /?data=rings")
    (tmp_path / "2-good.md").write_text("# Good\n## A\n<b>{{size}}</b>\n## B\nshow: /?vector=9999")
    with Server(env=os.environ | {"VQVIZ_LESSONS": str(tmp_path)}) as server:
        page = visit(f"{server.url}/lessons")
        expect(page.get_by_test_id("stAlert")).to_contain_text("1-bad.md, line 3")
        expect(page.locator(PROSE)).to_have_text("<b>16</b>")
        page.get_by_role("button", name="Publish").click()
        expect(page.locator(".st-key-controls")).to_contain_text("1-bad.md, line 3")
        page.locator(NEXT).click()
        expect(page.get_by_test_id("stAlert").last).to_contain_text("2-good.md, line 5")
        choose(page, "Lesson", "1. 1-bad.md")
        page.wait_for_url(re.compile("lesson=bad"))
        (tmp_path / "1-bad.md").write_text("# Mended\n## One\nshow: /?data=ring")
        page.reload()
        expect(page.get_by_role("heading", name="One")).to_be_visible()
        expect(page.get_by_test_id("stAlert")).to_have_count(0)

        (tmp_path / "2-good.md").unlink()
        page.get_by_role("button", name="Publish").click()
        with zipfile.ZipFile(io.BytesIO(fetch(page, "Save the site"))) as site:
            site.extractall(tmp_path / "site")
    page = visit((tmp_path / "site/index.html").as_uri())
    expect(page.get_by_role("heading", name="One")).to_be_visible()
