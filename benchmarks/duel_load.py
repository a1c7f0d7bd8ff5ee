"""Many duels at once over real sockets: how long from the second move until both see the turn.

Each table is two guests with a socket each, in a timed game on a board of the standard size.
"""

import argparse
import asyncio
import gc
import json
import random
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

import psutil
import uvloop
from websockets.asyncio.client import connect

from benchmarks.report import percentile, report
from tests.support import databases, postgres
from tests.support.clients import Client
from tests.support.processes import eventually, serving

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("tables", type=int, nargs="?", default=1000)
parser.add_argument("--script", action="store_true", help="a script's feed instead of a page's")
parser.add_argument("--rematches", action="store_true", help="games end and start all the while")
parser.add_argument("--postgres", action="store_true", help="on a throwaway cluster")
parser.add_argument("--no-baseline", action="store_true")
OPTIONS = parser.parse_args()

TURN_S, SETTLE_S, MEASURE_S = 0.5, 2, 25
LANES = ["right"] * 11 + ["up"] + ["left"] * 11 + ["up"]
PATH = (LANES * 3)[:59]
OPPOSITE = {"right": "left", "left": "right", "up": "down", "down": "up"}


async def expect(connection, kind, wanted=lambda _: True):
    while (message := json.loads(await connection.recv()))["type"] != kind or not wanted(message):
        assert message["type"] != "error", message
    return message


async def sit_down(port, game, cookies):
    url = f"ws://127.0.0.1:{port}/api/duels/{game}/live?full={not OPTIONS.script}"
    players = [
        await connect(url, additional_headers={"Cookie": cookie}, proxy=None, compression=None)
        for cookie in cookies
    ]
    for player in players:
        await expect(player, "state")
    return players


async def play_table(port, game, cookies, players, delays):
    due_s = time.monotonic() + random.uniform(0, TURN_S)
    # With rematches, first games differ in length, so that the endings are spread out.
    path = PATH[: random.randrange(2, len(PATH))] if OPTIONS.rematches else PATH
    while True:
        blue, red = players
        for turn, way in enumerate([*path, OPPOSITE[path[-1]]], start=1):
            due_s += TURN_S
            for seat, direction in enumerate([way, OPPOSITE[way]]):
                await asyncio.sleep(due_s - (1 - seat) * TURN_S / 2 - time.monotonic())
                move = {"type": "move", "seat": seat, "turn": turn, "direction": direction}
                sent_s = time.monotonic()
                await players[seat].send(json.dumps(move))
            state, _ = await expect(blue, "state"), await expect(red, "state")
            delays.append(time.monotonic() - sent_s)
        if state["result"]:
            await blue.send('{"type":"rematch"}'), await red.send('{"type":"rematch"}')
            game = (await expect(red, "rematch", lambda news: news["next_id"]))["next_id"]
        else:
            game += "+"
        await blue.close(), await red.close()
        path, players = PATH, await sit_down(port, game, cookies)


async def measure(server, port, tables):
    seated = [(*table, await sit_down(port, *table)) for table in tables]
    gc.disable()  # A pause of the load's own would be charged to the server.
    delays = []
    playing = [asyncio.create_task(play_table(port, *table, delays)) for table in seated]
    await asyncio.sleep(SETTLE_S)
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
    settings = {"countdown_s": 0.001, "live_games_per_address": 2 * OPTIONS.tables}
    with ExitStack() as stack:
        if OPTIONS.postgres:
            databases.by_default_on(stack.enter_context(postgres.throwaway_cluster(fsync="on")))
        data = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(serving(data, **settings))
        with Client(server.url) as client:
            tables = [seat_guests(client) for _ in range(OPTIONS.tables)]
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
            return uvloop.run(
                measure(server, port, [(n, "ab") for n in map(str, range(OPTIONS.tables))])
            )
        finally:
            process.kill()


report(
    f"{OPTIONS.tables} duels for {MEASURE_S} s",
    ["", "Turns a second", "Median", "99%", "Of a core", "Memory"],
    ["Snakeyard", *site()],
    *([] if OPTIONS.no_baseline else [["Baseline: relay", *relay()]]),
)
