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
_states: dict[str, Any] = {}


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
        ended = Runtime.exists() and _tidy(Runtime.instance())


def _tidy(runtime: Any) -> bool:
    """Says whether any session was ended."""
    now = time.monotonic()
    sessions = {session: runtime.get_app_session(session) for session in list(_last_seen)}
    present = {session: found.session_state for session, found in sessions.items() if found}
    _last_seen.update(dict.fromkeys(present, now))
    _states.update(present)
    memory.server.tidy(present)

    # A little early: once a session has expired, Streamlit holds it but can no longer find it.
    patience = max(config.get_option("server.disconnectedSessionTTL") - 3 * ROUND_SECONDS, 0)
    gone = [session for session in sessions if now - _last_seen.get(session, now) > patience]
    for session in gone:
        runtime.stopped.get_loop().call_soon_threadsafe(_end, runtime, session)
    return bool(gone)


def _end(runtime: Runtime, session: str) -> None:
    """On the server's own thread, so that the visitor cannot come back midway."""
    if not runtime.is_active_session(session):
        runtime.close_session(session)
        _states.pop(session, {}).clear()  # Streamlit keeps the last session that it wrote to
        _last_seen.pop(session, None)
