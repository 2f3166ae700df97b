import pytest
from playwright.sync_api import expect

from tests.browser.driver import PLAYER, settle, spot
from tests.examples import experiment_of
from tests.lessons.test_lessons import SCREENS
from vqviz.lessons.questions import TOPICS, pose


def answer(page, question, value):
    quiz = page.get_by_test_id("question")
    if question.kind == "point":
        for field, coordinate in zip(quiz.locator("input").all(), value, strict=True):
            field.fill(str(coordinate))
    else:
        for each in value if question.kind == "codewords" else [value]:
            quiz.get_by_text(str(each), exact=True).and_(quiz.locator("button")).click()
    quiz.get_by_role("button", name="Check").click()
    return quiz


def question_of(screen):
    return pose(screen.ask.text, experiment_of(screen.link.settings).run, 0)


def test_every_lesson_can_be_finished(visit):
    page = visit("/lessons")
    for screen in SCREENS.values():
        expect(page.get_by_role("heading", name=screen.title, exact=True)).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        if screen.ask:
            question = question_of(screen)
            expect(page.locator(".sentence")).to_contain_text(question.prompt)
            expect(answer(page, question, question.solution)).to_have_attribute(
                "data-right", "true"
            )
        if screen is not list(SCREENS.values())[-1]:
            page.locator(".st-key-next button").click()
    expect(page.get_by_role("button", name="The end")).to_be_disabled()


@pytest.mark.parametrize("topic", TOPICS)
def test_a_wrong_answer_is_shown_what_it_missed(visit, topic):
    name, screen = next(
        (name, screen)
        for name, screen in SCREENS.items()
        if screen.ask and screen.ask.text == topic
    )
    page, question = (
        visit("/lessons?lesson={}&screen={}".format(*name.split("-"))),
        question_of(screen),
    )
    step = page.locator(PLAYER).get_attribute("data-step")
    page.keyboard.press("End")
    assert page.locator(PLAYER).get_attribute("data-step") == step  # no peeking
    wrong = {"codewords": [], "number": 1, "point": [-5, -5]}[question.kind]
    quiz = answer(page, question, wrong)
    expect(quiz).to_have_attribute("data-right", "false")
    expect(quiz).to_contain_text(question.mark(wrong)["lines"][-1])
    if topic == "pde":  # the search opens at the codeword that was asked about
        expect(page.locator(".decisions [aria-current] b")).to_have_text(str(question.codeword))
        page.get_by_role("button", name="Swap the question").click()
        expect(quiz.locator("table")).to_be_visible()
    page.get_by_role("button", name="Another question").click()
    expect(quiz.get_by_role("button", name="Check")).to_be_visible()


def test_a_place_can_be_answered_by_clicking(visit):
    page = visit("/lessons?lesson=steps&screen=2")
    page.mouse.click(*spot(page))
    assert [
        field.input_value() for field in page.get_by_test_id("question").locator("input").all()
    ] == ["7.5", "6"]
