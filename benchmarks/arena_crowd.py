"""Many arena players in one process. They speak the real protocol, but decode only headers."""

import asyncio
import math
import random

import picows

from snakeyard.games.arena import rules, wire
from snakeyard.games.arena.messages import Welcome
from snakeyard.games.arena.sight import Header

STEERING_TICKS = 3


class Wanderer(picows.WSListener):
    """Steers ten times a second, boosts a tenth of the time, and plays again when it dies."""

    def __init__(self):
        self.frames = self.received_bytes = self.deaths = 0
        self.is_connected = True
        self._heading = random.uniform(0, math.tau)
        self._phase = random.randrange(300)
        self._side = rules.STANDARD_SIDE

    def on_ws_frame(self, transport, frame):
        self.received_bytes += frame.payload_size
        if frame.msg_type == picows.WSMsgType.BINARY:
            self.frames += 1
            if (self.frames + self._phase) % STEERING_TICKS == 0:
                self._steer(transport, Header.of(frame.get_payload_as_memoryview()))
        elif frame.msg_type == picows.WSMsgType.TEXT:
            text = frame.get_payload_as_utf8_text()
            if '"welcome"' in text:
                self._side = Welcome.model_validate_json(text).side
            self.deaths += '"died"' in text
            transport.send(picows.WSMsgType.BINARY, wire.play(1 + self._phase % rules.COLOURS))

    def on_ws_disconnected(self, _):
        self.is_connected = False

    def _steer(self, transport, header):
        self._heading += random.uniform(-0.4, 0.4)
        middle = self._side / 2
        if max(abs(header.x - middle), abs(header.y - middle)) > middle - 300:
            self._heading = math.atan2(middle - header.y, middle - header.x)
        boost = (self.frames + self._phase) % 300 < 30
        transport.send(picows.WSMsgType.BINARY, wire.steer(self._heading, boost, header.tick))


async def gather(urls):
    """The transport and the wanderer for each address."""
    crowd = []
    for start in range(0, len(urls), 100):
        batch = urls[start : start + 100]
        crowd += await asyncio.gather(*(picows.ws_connect(Wanderer, url) for url in batch))
    return crowd
