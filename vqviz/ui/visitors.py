"""Who is here, and letting go of those who have left.

Streamlit keeps every uploaded file for as long as its session, and ends a session only when some
later visitor leaves. It has no public way to do either sooner. All use of its runtime is in this
file, which is why requirements.txt allows only the versions that it has been tested with.
"""

import threading
import time
from dataclasses import dataclass
from functools import cache
from typing import Any

from streamlit import config
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from vqviz.ui import memory

ROUND_SECONDS = 2


@dataclass
class Session:
    state: Any
    fragments: Any
    last_seen: float


_sessions: dict[str, Session] = {}


def current() -> str:
    """The session that this thread works for. It is empty while a download is being made."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def arrive() -> None:
    context: Any = get_script_run_ctx()
    if Runtime.exists() and (found := Runtime.instance().get_app_session(context.session_id)):
        session = Session(found.session_state, context.fragment_storage, time.monotonic())
        _sessions[context.session_id] = session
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
    now, sessions = time.monotonic(), dict(_sessions)
    present = {name for name in sessions if runtime.is_active_session(name)}
    for name in present:
        sessions[name].last_seen = now
    memory.server.tidy(present)

    # A little early: once a session has expired, Streamlit holds it but can no longer find it.
    patience = max(config.get_option("server.disconnectedSessionTTL") - 3 * ROUND_SECONDS, 0)
    gone = [name for name, session in sessions.items() if now - session.last_seen > patience]
    for name in gone:
        runtime.stopped.get_loop().call_soon_threadsafe(_end, runtime, name)
    return bool(gone)


def _end(runtime: Runtime, name: str) -> None:
    """On the server's own thread, so that the visitor cannot come back midway."""
    if not runtime.is_active_session(name) and (session := _sessions.pop(name, None)):
        runtime.close_session(name)
        # Streamlit goes on holding the last session that it wrote to, with its widgets' callbacks.
        session.state.__init__()
        session.fragments.clear()
