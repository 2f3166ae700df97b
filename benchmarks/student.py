"""A session on the server, driven through Streamlit's own protocol in place of a browser."""

import asyncio
import json

import requests
import websockets
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from vqviz.experiment.packing import unpack


class Student:
    def __init__(self, server, link, rng):
        self.server, self.rng = server, rng
        self.page, _, self.query = link.lstrip("/").partition("?")
        self.widgets, self.page_hash, self.player = {}, "", None
        self.refusals, self.errors = [], []

    async def open(self):
        self.http = requests.Session()
        self.http.trust_env = False
        await asyncio.to_thread(self.http.get, f"{self.server.url}/_stcore/health")
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        self.socket = await websockets.connect(
            address, max_size=None, proxy=None, ping_interval=None
        )
        await self.rerun()

    async def leave(self):
        await self.socket.close()

    async def click(self):
        vector = self.rng.randrange(600)
        rules = self.player["setup"]["rules"][0]
        question = {"kind": "search", "run": 0, "rules": rules, "pass": 4, "vector": vector}
        post = {"id": self.rng.random(), "key": self.player["key"], "questions": [question]}
        trigger = _make_trigger_id(self.widgets["player"], "events")
        payload = json.dumps([{"event": "post", "value": post}])
        await self.rerun({"id": trigger, "json_trigger_value": payload}, self.fragment)
        if self.player["key"] == post["key"]:  # or the server had no room for this run
            assert self.player["answers"][0][0] == question

    async def change(self):
        size = self.rng.randrange(32, 256) if self.page else self.rng.randrange(17, 65)
        await self.rerun({"id": self.widgets["Codewords"], "double_value": size})
        assert f"size={size}" in self.player["query"]

    async def use_the_whole(self):
        await self.rerun({"id": self.widgets["Use the whole (slower)"], "bool_value": True})

    async def upload(self, photo):
        """Bytes after a JPEG's end make each upload a new one to the server."""
        content = photo + self.rng.randbytes(8)
        before = self.player["data"], len(self.refusals)
        message = BackMsg(
            file_urls_request={"request_id": "1", "session_id": self.session, "file_names": ["a"]}
        )
        await self.socket.send(message.SerializeToString())
        while not (reply := await self.receive()).HasField("file_urls_response"):
            pass
        (urls,) = reply.file_urls_response.file_urls
        sent = await asyncio.to_thread(
            self.http.put,
            self.server.url + urls.upload_url,
            files={"file": ("photo.jpg", content)},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]},
        )
        sent.raise_for_status()
        file = {"name": "photo.jpg", "size": len(content), "file_id": urls.file_id}
        state = {"uploaded_file_info": [file | {"file_urls": urls}]}
        await self.rerun({"id": self.widgets["upload"], "file_uploader_state_value": state})
        assert (self.player["data"], len(self.refusals)) != before

    async def rerun(self, widget=None, fragment=""):
        state = {
            "page_name": self.page,
            "page_script_hash": self.page_hash,
            "query_string": self.query,
            "fragment_id": fragment,
            "widget_states": {"widgets": [widget] if widget else []},
        }
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())
        while True:
            reply = await self.receive()
            finished = reply.WhichOneof("type") == "script_finished"
            if finished and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    async def receive(self):
        reply = ForwardMsg.FromString(await self.socket.recv())
        if reply.HasField("new_session"):
            self.session = reply.new_session.initialize.session_id
        if reply.HasField("navigation"):
            self.page_hash = reply.navigation.page_script_hash
        kind = reply.delta.new_element.WhichOneof("type")
        element = kind and getattr(reply.delta.new_element, kind)
        if kind in ("number_input", "checkbox", "button"):
            self.widgets[element.label] = element.id
        elif kind == "file_uploader" and "own-data" in element.id:
            self.widgets["upload"] = element.id
        elif kind == "bidi_component" and "player" in element.component_name:
            self.widgets["player"], self.fragment = element.id, reply.delta.fragment_id
            self.player = unpack(element.bytes) | {"trajectory": None}
        elif kind == "alert" and element.format == element.ERROR:
            (self.refusals if "no room" in element.body else self.errors).append(element.body)
        elif kind == "exception":
            self.errors.append(element.message)
        return reply
