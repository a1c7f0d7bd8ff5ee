import re
import secrets
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn

from snakeyard import machine
from snakeyard.bots.clock import MOVE_MS
from snakeyard.cli.scoreboard import Scoreboard
from snakeyard.cli.terminal import PLAYER_HELP, AsJson, Unconfined, err, out, progress_bar
from snakeyard.contest.entrants import parse_entrant
from snakeyard.contest.openings import MAX_OPENING_TURNS
from snakeyard.contest.series import Series
from snakeyard.errors import InputError
from snakeyard.games.duel.maps import PRESETS, STANDARD, BoardSpec
from snakeyard.games.replay_files import write_games


def match(
    a: Annotated[str, typer.Argument(metavar="A", help=PLAYER_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help=PLAYER_HELP)],
    games: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="Each map is played twice, seats swapped.")
    ] = 2,
    seed: Annotated[
        int | None, typer.Option(help="Fixes the maps, the openings and house bots' dice.")
    ] = None,
    move_ms: Annotated[int, typer.Option(min=1, max=600_000, help="The move limit.")] = MOVE_MS,
    opening: Annotated[
        int, typer.Option(min=0, max=MAX_OPENING_TURNS, help="Random turns to start with.")
    ] = 0,
    board: Annotated[str, typer.Option(help="standard, dense, square or ROWSxCOLS.")] = "standard",
    walls: Annotated[int | None, typer.Option(help="The number of inner walls.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Games at once, up to one a core.")] = 1,
    out_file: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write the replays here.")
    ] = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Play games between two players."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    spec = parse_board(board, walls)
    first, second = (parse_entrant(name, unconfined=unconfined) for name in (a, b))
    series = Series(first, second, spec, seed, move_ms, opening)
    scoreboard = Scoreboard(a, b)
    with ExitStack() as stack:
        save = stack.enter_context(write_games(out_file)) if out_file else None
        progress = stack.enter_context(progress_bar(MofNCompleteColumn()))
        results = series.play(range(games), min(jobs, games, machine.cores()))
        for played in progress.track(stack.enter_context(closing(results)), games):
            for notice in scoreboard.add(played):
                err.print(notice, style="yellow")
            if save:
                save(played.replay.as_file())
            if as_json:
                print(played.replay.as_file().model_dump_json(), flush=True)
    if not as_json:
        out.print(scoreboard.table(), soft_wrap=False)
        out.print(f"Seed {seed}." + (f" Watch: snakeyard watch {out_file}" if out_file else ""))


def parse_board(text: str, walls: int | None) -> BoardSpec:
    if size := re.fullmatch(r"(\d{1,9})x(\d{1,9})", text):
        return BoardSpec(int(size[1]), int(size[2]), STANDARD.walls if walls is None else walls)
    if text not in PRESETS:
        raise InputError(f"--board is {text}; write {', '.join(PRESETS)} or a size such as 9x12")
    if walls is not None:
        raise InputError(f"--walls goes with a size, as in --board 13x14 --walls {walls}")
    return PRESETS[text]
