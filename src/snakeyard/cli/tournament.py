import asyncio
import json
import os
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.progress import MofNCompleteColumn
from rich.table import Column, Table

from snakeyard import machine
from snakeyard.cli.director import Director
from snakeyard.cli.entries import EntryReader, build_all
from snakeyard.cli.match import parse_board
from snakeyard.cli.scorebook import open_scorebook
from snakeyard.cli.terminal import PLAYER_HELP, AsJson, Unconfined, err, out, progress_bar
from snakeyard.contest.entrants import HouseEntrant
from snakeyard.contest.tournament import rules as defaults
from snakeyard.contest.tournament.rules import Format, Rules
from snakeyard.contest.tournament.schedule import Schedule
from snakeyard.contest.tournament.spreadsheet import Cell, results_csv
from snakeyard.errors import InputError
from snakeyard.games.replay_files import write_games

MAX_TOTAL_GAMES = 250_000


def tournament(
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER_OR_FOLDER...",
            help=f"A folder with a file or a subfolder for each student; or {PLAYER_HELP}",
        ),
    ],
    kind: Annotated[Format, typer.Option("--format", help="Who meets whom.")] = Format.ROUND_ROBIN,
    games: Annotated[
        int, typer.Option(min=1, max=defaults.MAX_GAMES, help="Games in each pairing.")
    ] = defaults.DEFAULT_GAMES,
    rounds: Annotated[
        int | None, typer.Option(min=1, max=defaults.MAX_ROUNDS, help="Of a Swiss tournament.")
    ] = None,
    move_ms: Annotated[
        int, typer.Option(min=1, max=600_000, help="The move limit.")
    ] = defaults.DEFAULT_MOVE_MS,
    board: Annotated[str, typer.Option(help="standard, dense, square or ROWSxCOLS.")] = "standard",
    walls: Annotated[int | None, typer.Option(help="The number of inner walls.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="Fixes the draw, the maps and house bots' dice.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Games at once. By default, one on each core.")
    ] = None,
    csv_file: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write the results here.")
    ] = None,
    out_file: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write the replays here.")
    ] = None,
    reuse: Annotated[
        bool, typer.Option("--reuse", help="Report the last finished run instead of playing.")
    ] = False,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Run a tournament between players, or a folder of bots. Run it again to resume it."""
    if rounds and kind is not Format.SWISS:
        raise InputError("--rounds goes with --format swiss")
    _check_target(csv_file, ".csv")
    _check_target(out_file, ".json", ".jsonl")
    spec = parse_board(board, walls)
    cores = min(jobs or machine.cores(), machine.cores())
    reader = EntryReader(unconfined)
    entries = reader.read(players)
    _check_size(Rules(kind, games, rounds), len(entries))
    house = {n for n, entry in enumerate(entries) if isinstance(entry.entrant, HouseEntrant)}
    grade_lines = frozenset(house if len(house) < len(entries) else ())

    with asyncio.Runner() as loop:
        built = loop.run(build_all(entries, spec, cores))
        for path in reader.skipped:
            err.print(f"{path} is not a bot's source, and was skipped.")
        for entry in built:
            if entry.problem:
                err.print(f"{entry.name} loses every game: {entry.problem}", style="yellow")
        broken = frozenset(player for player, entry in enumerate(built) if entry.problem)
        field = [(entry.name, entry.fingerprint) for entry in entries]
        terms = field, sorted(broken), kind, games, rounds, spec, move_ms
        with open_scorebook(terms, seed, reuse=reuse) as book:
            schedule = Schedule(
                Rules(kind, games, rounds, book.seed), len(built), grade_lines, broken=broken
            )
            director = Director(built, schedule, book, spec, move_ms, cores)
            if not reuse:
                err.print(director.announcement())
            with progress_bar(MofNCompleteColumn()) as progress:
                loop.run(director.run(progress))
            _export(director, csv_file, out_file)
    if as_json:
        _print_json(director)
    else:
        out.print(_table(director), soft_wrap=False)
        hint = "" if csv_file else " For a spreadsheet of these results, add --reuse --csv FILE."
        out.print(f"Seed {book.seed}.{hint}")


def _check_target(path: Path | None, *suffixes: str) -> None:
    """Before any game is played. The suffix keeps a slip from overwriting somebody's source."""
    if not path:
        return
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: this file's name must end in {' or '.join(suffixes)}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path} cannot be written")


def _check_size(rules: Rules, players: int) -> None:
    if (games := rules.total_games(players)) > MAX_TOTAL_GAMES:
        raise InputError(
            f"that is {games} games, and the limit is {MAX_TOTAL_GAMES}; "
            "ask for fewer --games, or --format swiss"
        )
    if (rules.swiss_rounds or 0) > (most := rules.rounds(players)):
        raise InputError(f"--rounds is {rules.swiss_rounds}; {players} players can have {most}")


def _export(director: Director, csv_file: Path | None, out_file: Path | None) -> None:
    if csv_file:
        details: dict[int, dict[str, Cell]] = {
            player: {"Failures": director.failures[player], "Problem": entry.problem}
            for player, entry in enumerate(director.entries)
        }
        names = [entry.name for entry in director.entries]
        csv_file.write_bytes(results_csv(director.schedule, names, details))
    if out_file:
        with write_games(out_file) as save:
            for key in sorted(director.book.games):
                save(director.book.games[key].replay)


def _print_json(director: Director) -> None:
    for standing in director.schedule.standings():
        entry = director.entries[standing.player]
        line = vars(standing) | {
            "player": entry.name,
            "reached": None
            if standing.reached is None
            else director.entries[standing.reached].name,
            "failures": director.failures[standing.player],
            "problem": entry.problem,
        }
        print(json.dumps(line))


def _table(director: Director) -> Table:
    numbers = (Column(name, justify="right") for name in ("Points", "Won", "Drawn", "Lost"))
    names = Column("Player", overflow="fold")
    table = Table(Column("", justify="right"), names, *numbers, "", box=box.SIMPLE_HEAD)
    for standing in director.schedule.standings():
        entry, failures = director.entries[standing.player], director.failures[standing.player]
        notes = {
            "grade line": standing.rank is None,
            "broken": entry.problem,
            f"byes: {standing.byes}": standing.byes,
            f"failures: {failures}": failures,
        }
        table.add_row(
            str(standing.rank or ""),
            entry.name,
            f"{standing.points:.1f}",
            *map(str, (standing.won, standing.drawn, standing.lost)),
            ", ".join(note for note, applies in notes.items() if applies),
            style=None if standing.rank else "cyan",
        )
    return table
