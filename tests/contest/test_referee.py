import asyncio

import pytest

from snakeyard.bots.forfeit import Forfeit
from snakeyard.contest.referee import Choice, Referee
from snakeyard.games.duel.replay import Reason, Result
from tests.support.boards import LEFT, RIGHT, UP, board

LANE = board("########\n#A....B#\n########", turns_played=0)


class Scripted:
    """Plays its script, then thinks for ever."""

    def __init__(self, *script):
        self.script = list(script)
        self.closed = False

    async def choose(self, _duel, _seat):
        if not self.script:
            await asyncio.Event().wait()
        if isinstance(answer := self.script.pop(0), Reason):
            raise Forfeit(answer)
        return Choice(answer)

    async def close(self):
        self.closed = True


def play(first, second, on_turn=lambda _referee, _duel: None):
    async def run():
        referee = Referee(LANE, (first, second))

        async def report(duel):
            on_turn(referee, duel)

        return await referee.play(report)

    ending = asyncio.run(run())
    assert (first.closed, second.closed) == (True, True)
    return ending


def test_the_fatal_move_is_in_the_record_and_earlier_turns_are_reported():
    seen = []
    ending = play(Scripted(RIGHT, UP), Scripted(LEFT, LEFT), lambda _, d: seen.append(d.moves))
    assert (ending.duel.moves, ending.result) == (("10", "33"), Result(1, Reason.COLLISION))
    assert seen == [("1", "3")]


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        (Reason.TIMEOUT, LEFT, Result(1, Reason.TIMEOUT)),
        (RIGHT, Reason.CRASH, Result(0, Reason.CRASH)),
        (Reason.TIMEOUT, Reason.CRASH, Result(None, Reason.TIMEOUT)),
        (UP, Reason.INVALID, Result(None, Reason.INVALID)),
    ],
)
def test_a_forfeit_is_a_loss_on_a_turn_that_is_not_recorded(first, second, result):
    ending = play(Scripted(RIGHT, first), Scripted(LEFT, second))
    assert (ending.duel.moves, ending.result) == (("1", "3"), result)


def test_resigning_does_not_wait_for_the_opponent():
    ending = play(Scripted(RIGHT, RIGHT), Scripted(LEFT), lambda referee, _: referee.resign(0))
    assert (ending.duel.moves, ending.result) == (("1", "3"), Result(1, Reason.RESIGNED))
