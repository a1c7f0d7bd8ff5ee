import asyncio
from typing import Annotated

import typer

from snakeyard.bots.clock import MOVE_MS
from snakeyard.cli.client.remote import Remote
from snakeyard.cli.terminal import (
    PLAYER_HELP,
    MoveMs,
    Unconfined,
    announce_runtime_builds,
    err,
    out,
)
from snakeyard.contest.entrants import parse_entrant


def connect(
    player: Annotated[str, typer.Argument(metavar="PLAYER", help=PLAYER_HELP)],
    against: Annotated[
        str | None,
        typer.Option(help="house:NAME, bot:ID or a challenge's link.", show_default="matchmaking"),
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="One after another.")] = 1,
    move_ms: MoveMs = MOVE_MS,
    unconfined: Unconfined = False,
) -> None:
    """Play unrated games on the site that you are logged in to, from this machine."""
    from snakeyard.cli.client.visiting import Visitor

    entrant = parse_entrant(player, unconfined=unconfined)
    visitor = Visitor(Remote.load(), entrant, move_ms, err.print)
    announce_runtime_builds([entrant])
    for _ in range(games):
        out.print(asyncio.run(visitor.play(against)))
