"""A short course, published and used with no vqviz behind it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driver import INSPECTOR, PLAYER
from vqviz.lessons.prepared import prepare
from vqviz.lessons.site import publishing
from vqviz.lessons.text import read_course

LESSONS = {
    "1-dots.md": """# Dots
## Switches </script>
show: /?count=80&size=8&view=lines&switches=tie,pde&rules=tie&pass=4&vector=3
A codeword is cut beyond $4D$.
## Cases
show: /?size=7&plain=1&pass=999&switches=escape
case: 4 | size=4
case: 7 | size=7
With {{size}}, it ends at {{distortion}}.
## Chart
show: /?count=80&size=8
chart: savings alone
""",
    "2-quiz.md": """# Quiz
## One
show: /?count=80&size=8
ask: tie
## Two
ask: nearest
## Large
show: /?count=6000&size=64&rules=tie&view=cells&pass=7&vector=5
""",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course é")
    for name, text in LESSONS.items():
        (folder / name).write_text(text, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publishing, "RUNS_BYTES", 2_500_000)  # too little for all of the large run
        publishing.publish(folder / "site", folder)
    return folder


@pytest.fixture
def open_page(browser):
    """A script error, or a request to anywhere but the site's own place, fails the test."""
    contexts, faults = [], []

    def opened(address, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        page, own = contexts[-1].new_page(), (address.rpartition("/")[0], "blob:", "data:")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, options):
    for option in options:
        press(page, f"Codeword {option}")
    press(page, "Check")


def test_from_the_disk(site, open_page):
    dots, quiz = (lesson.screens for lesson in read_course(site).values())
    page = open_page((site / "site/index.html").as_uri())
    player, onward = page.locator(PLAYER), page.get_by_test_id("next")
    run = prepare(dots[0]).experiment.run
    expect(page.locator("h1")).to_have_text("Switches </script>")
    expect(page.locator("math")).to_have_text("4D")
    page.locator(".prose dfn").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("stand-in")
    press(page, "Glossary")
    assert {"cell", "k-means++", "pass"} <= set(page.locator("dt").all_inner_texts())
    page.keyboard.press("Escape")

    # Another vector, in another pass, under other rules.
    for rule in ("TIE", "PDE"):
        press(page, rule)
    for key in ("ArrowLeft", "]"):
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-distances", str(80 * run.passes[3].size))
    expect(page.locator(INSPECTOR)).to_contain_text(f"→ codeword {run.passes[3].labels[4]}")
    press(page, "TIE")
    expect(player).to_have_attribute(
        "data-distances", str(run.passes[3].explain("tie+pde").distances)
    )

    onward.click()
    expect(player).to_have_attribute("data-vectors", "600")
    steps = player.get_attribute("data-steps")
    page.get_by_role("slider", name="Cases").fill("1")
    expect(player).not_to_have_attribute("data-steps", steps)
    stuck = prepare(dots[1], case=1)
    expect(page.locator(".text")).to_have_text(stuck.markdown)
    page.keyboard.press("]")  # the labels of a late pass are rebuilt from all the earlier ones
    vector = int(page.locator(".match b").first.inner_text().split()[1])
    label = stuck.experiment.run.passes[-1].labels[vector]
    expect(page.locator(".match")).to_contain_text(f"nearest is codeword {label}.")
    press(page, "Escape")
    expect(page.locator(".sentence")).to_contain_text("jumps")
    page.reload()
    expect(page.locator("button.switch")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("window.Plotly") is None

    onward.click()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG").first.click()
    assert b"<text" in download.value.path().read_bytes()

    # Only the first answer on a screen counts.
    onward.click()
    answer(page, prepare(quiz[0]).question.solution)
    expect(page.locator(INSPECTOR)).to_be_visible()
    onward.click()
    first, second = (prepare(quiz[1], variant=k).question for k in (0, 1))
    answer(page, [next(k for k in first.options if k not in first.solution)])
    press(page, "Another question")
    expect(page.locator(".sentence")).to_contain_text(second.prompt)
    answer(page, second.solution)
    expect(page.get_by_test_id("question")).to_have_attribute("data-right", "true")
    onward.click()
    page.goto((site / "site/index.html").as_uri())
    expect(page.locator(".score")).to_contain_text("Score: 1 of 2")
    expect(onward).to_be_disabled()

    # A search that is left out leads to the pass that has it.
    expect(page.locator(INSPECTOR)).to_have_attribute("data-vector", "5")
    for key in ("End", "]"):
        page.keyboard.press(key)
    press(page, "Go there")
    expect(page.locator(INSPECTOR)).to_have_attribute("data-vector", "6")
    expect(page.locator(INSPECTOR)).to_have_attribute("data-pass", "7")

    page.goto((site / "site/index.html").as_uri() + "#dots/99?case=x")
    expect(page.locator("h1")).to_have_text("Switches </script>")


@pytest.mark.parametrize("has_storage", [True, False])
def test_one_lesson_in_a_sandboxed_frame_on_a_phone(site, open_page, has_storage):
    allowed = "allow-scripts allow-same-origin" if has_storage else "allow-scripts"
    (site / "page.html").write_text(
        f'<body style="margin:0"><iframe sandbox="{allowed}" src="site/index.html?lesson=quiz"'
        ' style="width:100%;height:100vh;border:0;display:block"></iframe>'
    )
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/page.html"
        page = open_page(address, viewport={"width": 390, "height": 740}, color_scheme="dark")
        frame = page.frame_locator("iframe")
        onward = frame.get_by_test_id("next")
        expect(frame.locator("h1")).to_have_text("One")
        expect(frame.get_by_test_id("previous")).to_be_disabled()
        picture = frame.locator("canvas[data-pane=plane]").bounding_box()
        assert picture["y"] + picture["height"] / 2 < 370 and picture["width"] > 350
        expect(onward).to_be_in_viewport(ratio=1)

        answer(frame, prepare(read_course(site)["quiz"].screens[0]).question.solution)
        onward.click()
        onward.click()
        expect(frame.locator(".score")).to_contain_text("1 of 2, with 1 question not answered")
        page.reload()
        expect(frame.locator("h1")).to_have_text("Large" if has_storage else "One")
        expect(frame.get_by_text("Score: 1 of 2")).to_have_count(int(has_storage))
        host.shutdown()
