"""A finished tournament: on the screen, as JSON, and in files."""

import json
from collections.abc import Iterator
from pathlib import Path

from rich import box
from rich.table import Column, Table

from snakeyard.contest.local.director import Director
from snakeyard.contest.tournament.spreadsheet import Cell, results_csv
from snakeyard.games.replay_files import write_games


def export(director: Director, csv_file: Path | None, out_file: Path | None) -> None:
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


def json_lines(director: Director) -> Iterator[str]:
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
        yield json.dumps(line)


def table(director: Director) -> Table:
    numbers = (Column(name, justify="right") for name in ("Points", "Won", "Drawn", "Lost"))
    names = Column("Player", overflow="fold")
    rows = Table(Column("", justify="right"), names, *numbers, "", box=box.SIMPLE_HEAD)
    for standing in director.schedule.standings():
        entry, failures = director.entries[standing.player], director.failures[standing.player]
        notes = {
            "grade line": standing.rank is None,
            "broken": entry.problem,
            f"byes: {standing.byes}": standing.byes,
            f"failures: {failures}": failures,
        }
        rows.add_row(
            str(standing.rank or ""),
            entry.name,
            f"{standing.points:.1f}",
            *map(str, (standing.won, standing.drawn, standing.lost)),
            ", ".join(note for note, applies in notes.items() if applies),
            style=None if standing.rank else "cyan",
        )
    return rows
