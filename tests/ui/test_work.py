import itertools

import pytest
from streamlit.testing.v1 import AppTest

from vqviz.experiment.cost import Cost
from vqviz.ui import memory, warm, work

MINUTES = Cost(262_144, 3, 4096, 1000, "full")


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(memory, "server", memory.Memory(2 * memory.GIGABYTE, lambda: 0))
    monkeypatch.setattr(work, "_proved_slow", set())
    monkeypatch.setattr(warm, "begin", lambda: None)


def page(body):
    def script(body):
        from types import SimpleNamespace

        import streamlit as st

        from vqviz.ui import work

        st.session_state.setdefault("visit", SimpleNamespace())
        work.reserve_status()
        try:
            st.text(body())
        except ValueError as error:
            work.show_refusal(error)
            work.show_refusal(error)

    app = AppTest.from_function(script, args=(body,), default_timeout=30).run()
    assert not app.exception
    return app


def test_minutes_of_work_wait_for_consent_and_are_then_shared():
    calls = []

    def body():
        return work.remembered("slow", lambda: calls.append(1) or "done", MINUTES)

    app = page(body)
    assert "minutes" in app.info[0].value and not calls
    assert not app.run().text and not calls
    assert [button.label for button in app.button] == ["Run it"]
    assert app.button[0].click().run().text[0].value == "done"
    assert page(body).text[0].value == "done" and calls == [1]


def test_consent_covers_the_rest_of_its_job_and_no_other():
    done = []

    def body():
        for job in ("ab", "c"):
            with work.working(job):
                done.extend(work.remembered(part, part.upper, MINUTES) for part in job)

    app = page(body).button[0].click().run()
    assert done == ["A", "B"] and app.button


def test_many_short_trainings_are_added_up():
    def body():
        with work.working("Sweeping"):
            work.ask_first("sweep", [Cost(16_384, 16, 4096, 200, "full")] * 20)
            return "swept"

    assert page(body).button[0].click().run().text[0].value == "swept"


def test_work_that_outlasts_its_estimate_stops_and_asks_once(monkeypatch):
    monkeypatch.setattr(work, "QUIET_SECONDS", -1)
    monkeypatch.setattr(work, "ASK_SECONDS", 0)
    starts = itertools.count(1)

    def compute():
        start = next(starts)
        work.heartbeat.get()()
        return f"start {start}"

    app = page(lambda: work.remembered("unforeseen", compute))
    assert "more than a minute" in app.info[0].value
    assert app.run().button[0].click().run().text[0].value == "start 2"


def test_work_that_can_never_fit_is_refused_without_asking():
    app = page(lambda: work.remembered("huge", lambda: 1 / 0, Cost(5_000_000, 256, 4096)))
    assert "does not fit" in app.error[0].value and not app.button


def test_a_download_is_made_outside_any_page():
    with work.working("Encoding"):
        assert work.remembered("file", lambda: b"made", MINUTES) == b"made"
