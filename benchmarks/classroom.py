"""A class on one laptop: 30 sessions on loopback change settings, click vectors and upload images.

    python -m benchmarks.classroom [SECONDS]

Each session is a real one on the server, driven through Streamlit's own protocol: thirty browsers
would leave no processor for the server. A student acts every 2 to 6 seconds.
"""

import asyncio
import io
import json
import random
import sys
import time
from collections import defaultdict

import numpy as np
import psutil
import requests
import websockets
from PIL import Image
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.pages import phone_photo
from tests.browser.driver import Server
from vqviz.experiment.packing import unpack

STUDENTS = 30


class Student:
    def __init__(self, number, server, photos, times, errors):
        self.rng, self.server, self.photos = random.Random(number), server, photos
        self.times, self.errors = times, errors
        self.page = "image" if number % 2 else ""
        self.widgets, self.page_hash = {}, ""

    async def attend(self, until):
        await asyncio.sleep(self.rng.uniform(0, 3))
        self.http = requests.Session()
        self.http.trust_env = False
        await asyncio.to_thread(self.http.get, f"{self.server.url}/_stcore/health")
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        async with websockets.connect(address, max_size=None, proxy=None) as self.socket:
            await self.timed("open", self.rerun)
            while time.monotonic() < until:
                await asyncio.sleep(self.rng.uniform(2, 6))
                odds = [65, 25, 10] if self.page else [70, 30, 0]
                (action,) = self.rng.choices([self.click, self.change, self.upload], odds)
                await self.timed(action.__name__, action)

    async def timed(self, name, action):
        began = time.perf_counter()
        await asyncio.wait_for(action(), 120)
        self.times[name].append(time.perf_counter() - began)

    async def rerun(self, fill=lambda state: None, fragment=""):
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash, state.fragment_id = (
            self.page,
            self.page_hash,
            fragment,
        )
        fill(state.widget_states.widgets)
        await self.socket.send(message.SerializeToString())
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
        element = reply.delta.new_element
        kind = element.WhichOneof("type")
        if kind in ("number_input", "file_uploader"):
            self.widgets[getattr(element, kind).label] = getattr(element, kind).id
        elif kind == "bidi_component":
            self.widgets["player"], self.fragment = (
                element.bidi_component.id,
                reply.delta.fragment_id,
            )
            self.message = unpack(element.bidi_component.bytes)
            self.message["film"] = None
        elif kind == "exception" or (
            kind == "alert" and element.alert.format == element.alert.ERROR
        ):
            self.errors.append(str(element))
        return reply

    async def click(self):
        vector = self.rng.randrange(600)
        request = {"kind": "search", "reel": 0, "frame": 4, "vector": vector}
        request |= {"id": self.rng.random(), "film": self.message["key"]}
        trigger = _make_trigger_id(self.widgets["player"], "events")
        payload = json.dumps([{"event": "request", "value": request}])
        await self.rerun(
            lambda states: states.add(id=trigger, json_trigger_value=payload), self.fragment
        )
        assert self.message["reply"]["search"]["first"] == vector

    async def change(self):
        size = self.rng.randrange(32, 257) if self.page else self.rng.randrange(16, 65)
        await self.rerun(lambda states: states.add(id=self.widgets["Codewords"], double_value=size))
        assert f"size={size}" in self.message["query"] or size in (16, 256)

    async def upload(self):
        """Bytes after a JPEG's end make each upload a new one to the server."""
        content = self.rng.choice(self.photos) + self.rng.randbytes(8)
        message, before = BackMsg(), self.message["data"]
        ask = message.file_urls_request
        ask.request_id, ask.session_id = "upload", self.session
        ask.file_names.append("photo.jpg")
        await self.socket.send(message.SerializeToString())
        while not (reply := await self.receive()).HasField("file_urls_response"):
            pass
        (urls,) = reply.file_urls_response.file_urls
        headers = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        url, files = self.server.url + urls.upload_url, {"file": ("photo.jpg", content)}
        (
            await asyncio.to_thread(self.http.put, url, files=files, headers=headers)
        ).raise_for_status()

        def fill(states):
            files = states.add(id=self.widgets["Your own"]).file_uploader_state_value
            files.uploaded_file_info.add(
                name="photo.jpg", size=len(content), file_id=urls.file_id, file_urls=urls
            )

        await self.rerun(fill)
        assert self.message["data"] != before


async def lecture(server, seconds):
    large = phone_photo()
    Image.open(io.BytesIO(large)).reduce(3).save(small := io.BytesIO(), "JPEG")
    times, errors, memory = defaultdict(list), [], []
    until, process = time.monotonic() + seconds, psutil.Process(server.process.pid)

    async def watch():
        while time.monotonic() < until:
            memory.append(process.memory_info().rss / 2**20)
            await asyncio.sleep(0.25)

    students = [
        Student(k, server, [large, small.getvalue()], times, errors) for k in range(STUDENTS)
    ]
    outcomes = await asyncio.gather(
        watch(), *(s.attend(until) for s in students), return_exceptions=True
    )
    errors += [repr(outcome) for outcome in outcomes if outcome]
    errors += ["the server logged a traceback"] * ("Traceback" in server.log())
    print("| Action | Samples | Median s | 95th percentile s |\n|---|--:|--:|--:|")
    for name, samples in times.items():
        print(
            f"| {name} | {len(samples)} | {np.median(samples):.2f} |"
            f" {np.percentile(samples, 95):.2f} |"
        )
    print(
        "Peak MB in each fifth:",
        [round(part.max()) for part in np.array_split(np.array(memory), 5)],
    )
    print(f"{len(errors)} errors", *errors[:3], sep="\n")
    return bool(errors)


if __name__ == "__main__":
    with Server() as running:
        sys.exit(asyncio.run(lecture(running, float(sys.argv[1]) if sys.argv[1:] else 300)))
