"""Many duels at once over real sockets: how long from the second move until both see the turn.

Give the number of tables, and `--script` for a script's feed instead of a page's. Each table is two
guests. They play a timed game of 60 turns to a collision,
then a rematch, so starting and finishing games is part of the load.
"""

import asyncio
import gc
import json
import random
import socket
import subprocess
import sys
import tempfile
import time

import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.report import percentile, report
from tests.support.clients import Client
from tests.support.processes import eventually, serving

TABLES = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
FULL_FEED = "--script" not in sys.argv
TURN_S, RAMP_S, MEASURE_S = 0.5, 5, 30
LANES = ["right"] * 11 + ["up"] + ["left"] * 11 + ["up"]
PATH = (LANES * 3)[:59]
OPPOSITE = {"right": "left", "left": "right", "up": "down", "down": "up"}


async def expect(connection, kind, wanted=lambda _: True):
    while (message := json.loads(await connection.recv()))["type"] != kind or not wanted(message):
        assert message["type"] != "error", message
    return message


async def play_table(port, game, cookies, delays):
    await asyncio.sleep(random.uniform(0, RAMP_S))
    due_s = time.monotonic()
    # First games differ in length, so that the endings are spread out.
    path = PATH[: random.randrange(2, len(PATH))]
    while True:
        url = f"ws://127.0.0.1:{port}/api/duels/{game}/live?full={FULL_FEED}"
        blue, red = [
            await connect(url, additional_headers={"Cookie": cookie}, proxy=None, compression=None)
            for cookie in cookies
        ]
        await expect(blue, "state"), await expect(red, "state")
        for turn, way in enumerate([*path, OPPOSITE[path[-1]]], start=1):
            due_s += TURN_S
            for seat, (player, direction) in enumerate([(blue, way), (red, OPPOSITE[way])]):
                await asyncio.sleep(due_s - (1 - seat) * TURN_S / 2 - time.monotonic())
                move = {"type": "move", "seat": seat, "turn": turn, "direction": direction}
                sent_s = time.monotonic()
                await player.send(json.dumps(move))
            state, _ = await expect(blue, "state"), await expect(red, "state")
            delays.append(time.monotonic() - sent_s)
        path = PATH
        if state["result"]:
            await blue.send('{"type":"rematch"}'), await red.send('{"type":"rematch"}')
            game = (await expect(red, "rematch", lambda news: news["next_id"]))["next_id"]
        else:
            game += "+"
        await blue.close(), await red.close()


async def measure(server, port, tables):
    delays = []
    playing = [asyncio.create_task(play_table(port, *table, delays)) for table in tables]
    await asyncio.sleep(RAMP_S + 2)
    gc.disable()  # A pause of the load's own would be charged to the server.
    delays.clear()
    server.cpu_percent()
    ended, _ = await asyncio.wait(playing, timeout=MEASURE_S, return_when=asyncio.FIRST_COMPLETED)
    assert not ended, ended.pop().result()
    return (
        f"{len(delays) / MEASURE_S:,.0f}",
        *(f"{1000 * percentile(delays, p):.1f} ms" for p in (50, 99)),
        f"{server.cpu_percent():.0f}%",
        f"{server.memory_info().rss / 2**20:.0f} MB",
    )


def seat_guests(client):
    terms = {"board": {"rows": 13, "cols": 14, "walls": 0}, "move_ms": 5000}
    client.cookies.clear()
    challenge = client.submit("/api/challenges", **terms)["id"]
    tokens = [client.cookies.pop("snakeyard_session")]
    game = client.submit(f"/api/challenges/{challenge}/accept")["id"]
    tokens.append(client.cookies["snakeyard_session"])
    return game, [f"snakeyard_session={token}" for token in tokens]


def site():
    with tempfile.TemporaryDirectory() as data, serving(data, countdown_s=0.001) as server:
        with Client(server.url) as client:
            tables = [seat_guests(client) for _ in range(TABLES)]
        figures = uvloop.run(measure(psutil.Process(server.process.pid), server.port, tables))
        server.kill()
        return figures


def relay():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "benchmarks.duel_relay", str(port)]) as process:
        try:
            server = psutil.Process(process.pid)
            eventually(server.net_connections)
            return uvloop.run(measure(server, port, [(str(n), "ab") for n in range(TABLES)]))
        finally:
            process.kill()


report(
    f"{TABLES} duels for {MEASURE_S} s",
    ["", "Turns a second", "Median", "99%", "Of a core", "Memory"],
    ["Snakeyard", *site()],
    ["Baseline: relay", *relay()],
)
