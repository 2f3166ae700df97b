"""Who is here, and letting go of those who have left.

Streamlit keeps every uploaded file for as long as its session, and ends a session only when some
later visitor leaves. It has no public way to do either sooner. All use of its runtime is in this
file, which is why requirements.txt allows only the versions that it has been tested with.
"""

import threading
import time
from functools import cache
from typing import Any

from streamlit import config
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from vqviz.ui import memory

ROUND_SECONDS = 2
_last_seen: dict[str, float] = {}


def current() -> str:
    """The session that this thread works for. It is empty while a download is being made."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def arrive() -> None:
    _last_seen[current()] = time.monotonic()
    _start_rounds()


def forget_upload(file_id: str) -> None:
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


@cache
def _start_rounds() -> None:
    threading.Thread(target=_make_rounds, name="vqviz-tidy", daemon=True).start()


def _make_rounds() -> None:
    ended = False
    while True:
        time.sleep(ROUND_SECONDS)
        if ended:  # in the last round, so Streamlit has let go of them by now
            memory.give_back()
        if Runtime.exists():
            ended = _tidy(Runtime.instance())


def _tidy(runtime: Any) -> bool:
    """Says whether any session was ended."""
    now = time.monotonic()
    present = [session for session in list(_last_seen) if runtime.is_active_session(session)]
    _last_seen.update(dict.fromkeys(present, now))
    memory.server.tidy(present)

    def end(session: str) -> None:
        if not runtime.is_active_session(session):
            runtime.close_session(session)

    # A little early: once a session has expired, Streamlit holds it but can no longer find it.
    patience = max(config.get_option("server.disconnectedSessionTTL") - 3 * ROUND_SECONDS, 0)
    gone = [session for session, seen in list(_last_seen.items()) if now - seen > patience]
    for session in gone:
        del _last_seen[session]
        runtime.stopped.get_loop().call_soon_threadsafe(end, session)
    return bool(gone)
