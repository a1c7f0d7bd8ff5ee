"""The baseline for `duel_load`: the same stack and frames, with no rules, clock or database."""

import json
import sys
from collections import defaultdict
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

app = FastAPI()
tables = defaultdict(dict)
moves = defaultdict(int)


@app.websocket("/api/duels/{game}/live")
async def relay(socket: WebSocket, game: str, full: bool):
    await socket.accept()
    tables[game][id(socket)] = socket
    await socket.send_text('{"type":"state","turn":0,"result":null}')
    with suppress(WebSocketDisconnect):
        async for text in socket.iter_text():
            count = moves[game] = moves[game] + 1
            state = {"type": "state", "turn": json.loads(text)["turn"], "result": None}
            reply = '{"type":"waiting"}'.ljust(70) if count % 2 else json.dumps(state).ljust(700)
            for each in tables[game].values():
                if not count % 2 or (full and each is not socket):
                    await each.send_text(reply)


if __name__ == "__main__":
    uvicorn.run(
        app,
        port=int(sys.argv[1]),
        log_level="critical",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )
