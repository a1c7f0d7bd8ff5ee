"""The baseline: a server that only sends everybody a frame of one size, 30 times a second.

python -m benchmarks.arena_sender picows|fastapi PORT FRAME_BYTES
"""

import asyncio
import sys
import time

import picows
import uvicorn
import uvloop
from fastapi import FastAPI, WebSocket

KIND, PORT, FRAME = sys.argv[1], int(sys.argv[2]), bytes(int(sys.argv[3]))
clients = set()


async def ticks():
    due_s = time.monotonic()
    while True:
        due_s = max(due_s + 1 / 30, time.monotonic() - 0.2)
        await asyncio.sleep(max(due_s - time.monotonic(), 0.001))
        yield


class Listener(picows.WSListener):
    def on_ws_connected(self, transport):
        clients.add(transport)

    def on_ws_frame(self, *_):
        pass


async def on_picows():
    async with await picows.ws_create_server(lambda _: Listener(), "127.0.0.1", PORT, backlog=2048):
        async for _ in ticks():
            for transport in clients:
                transport.send(picows.WSMsgType.BINARY, FRAME)


async def on_fastapi():
    app = FastAPI()

    @app.websocket("/")
    async def attend(socket: WebSocket):
        await socket.accept()
        clients.add(socket)
        while (await socket.receive())["type"] == "websocket.receive":
            pass

    config = uvicorn.Config(
        app, port=PORT, log_level="critical", ws="websockets-sansio", ws_per_message_deflate=False
    )
    serving = asyncio.create_task(uvicorn.Server(config).serve())
    async for _ in ticks():
        for socket in list(clients):
            await socket.send_bytes(FRAME)
        if serving.done():
            return


uvloop.run({"picows": on_picows, "fastapi": on_fastapi}[KIND]())
