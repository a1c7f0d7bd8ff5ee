"""What the commands share: their consoles and common options."""

import secrets
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress, ProgressColumn

from snakeyard.contest.openings import MAX_OPENING_TURNS

# No markup: names and messages are the user's text, and may hold brackets.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone, an object a line.")]
ReplayPath = Annotated[
    Path, typer.Argument(metavar="FILE", help="A .json or .jsonl replay file.", readable=False)
]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where the site keeps its data.", readable=False),
]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run your own Java or C++ with no sandbox.")
]

PLAYER_HELP = "house:NAME, a source file, kob:FILE, botzone:FILE or cmd:COMMAND."

PlayerA = Annotated[str, typer.Argument(metavar="A", help=PLAYER_HELP)]
PlayerB = Annotated[str, typer.Argument(metavar="B", help=PLAYER_HELP)]
Seed = Annotated[
    int | None, typer.Option("--seed", help="Fixes the maps, the openings and house bots' dice.")
]
MoveMs = Annotated[int, typer.Option("--move-ms", min=1, max=600_000, help="The move limit.")]
OpeningTurns = Annotated[
    int, typer.Option("--opening", min=0, max=MAX_OPENING_TURNS, help="Random turns to start with.")
]
BoardName = Annotated[str, typer.Option("--board", help="standard, dense, square or ROWSxCOLS.")]
Walls = Annotated[int | None, typer.Option("--walls", help="The number of inner walls.")]
Jobs = Annotated[int, typer.Option("--jobs", min=1, help="Games at once, up to one a core.")]
OutFile = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write the replays here.")
]


def seed_or_random(seed: int | None) -> int:
    """Short, so that it can be typed to play the same games again."""
    return secrets.randbelow(10**6) if seed is None else seed


def progress_bar(*more_columns: ProgressColumn) -> Progress:
    return live_line(*Progress.get_default_columns(), *more_columns)


def live_line(*columns: str | ProgressColumn) -> Progress:
    """On standard error, and only where a person is watching it."""
    return Progress(
        *columns, console=err, transient=True, redirect_stdout=False, disable=not err.is_terminal
    )
