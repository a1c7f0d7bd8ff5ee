"""The running result of a series, for the terminal."""

from collections import Counter

from rich import box
from rich.table import Column, Table

from snakeyard.contest.series import Played
from snakeyard.games.duel.replay import Reason


class Scoreboard:
    def __init__(self, a: str, b: str) -> None:
        self._names = a, b
        self._games = 0
        self._losses: tuple[Counter[Reason], Counter[Reason]] = Counter(), Counter()
        self._explained: set[tuple[int, Reason]] = set()

    def add(self, played: Played) -> list[str]:
        """Count a game. Returns the story of each kind of forfeit, the first time it happens."""
        duel, players, result = played.replay
        self._games += 1
        if result.winner is not None:
            self._losses[result.winner == played.seat_of_a][result.reason] += 1
        notices = []
        for seat, forfeit in played.forfeits.items():
            kind = seat != played.seat_of_a, forfeit.reason
            if kind not in self._explained:
                self._explained.add(kind)
                where = f"Game {self._games}, turn {duel.turns_played + 1}"
                notices.append(f"{where}: {players[seat]} {forfeit.detail}")
        return notices

    def table(self) -> Table:
        numbers = (Column(name, justify="right") for name in ("Won", "Drawn", "Lost", "Score"))
        table = Table(Column("Player", overflow="fold"), *numbers, "Lost by", box=box.SIMPLE_HEAD)
        for side, name in enumerate(self._names):
            won, lost = self._losses[1 - side].total(), self._losses[side].total()
            drawn = self._games - won - lost
            score = f"{(won + drawn / 2) / self._games:.1%}"
            causes = ", ".join(f"{why} {n}" for why, n in self._losses[side].most_common())
            table.add_row(name, str(won), str(drawn), str(lost), score, causes)
        return table
