"""What a comparison has found so far, in words and as JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

from snakeyard.contest.pairs import Tally
from snakeyard.contest.sequential import ERROR_RATE, MAX_ELO, SequentialTest, Verdict


@dataclass(frozen=True)
class Finding:
    test: SequentialTest
    tally: Tally

    def progress(self) -> str:
        tally = self.tally
        return f"{tally.games} games, +{tally.wins} ={tally.draws} -{tally.losses}, {self.lead()}"

    def lead(self) -> str:
        elo, low, high = map(_signed, self.test.estimate(self.tally))
        return f"{elo} Elo ({1 - ERROR_RATE:.0%}: {low} to {high})"

    def headline(self, a: str, b: str) -> str:
        match verdict := self.test.verdict(self.tally):
            case None:
                answer = "Undecided: stopped before the answer was clear"
            case Verdict.UNDECIDED:
                answer = f"Undecided: neither is {self.test.margin_elo} Elo ahead of the other"
            case _:
                answer = f"{a} is {verdict} than {b}"
        return f"{answer}, after {self.tally.games} games."

    def as_json(self, seed: int, lost_games: Path | None) -> str:
        verdict, estimate = self.test.verdict(self.tally), self.test.estimate(self.tally)
        return json.dumps(
            {
                "verdict": verdict or Verdict.UNDECIDED,
                "elo": estimate.elo,
                "games": self.tally.games,
                "concluded": verdict is not None,
                "elo_low": estimate.low,
                "elo_high": estimate.high,
                "wins": self.tally.wins,
                "draws": self.tally.draws,
                "losses": self.tally.losses,
                "pairs": self.tally.pairs,
                "seed": seed,
                "lost_games": lost_games and str(lost_games),
            }
        )


def _signed(elo: int) -> str:
    beyond = {MAX_ELO: " or more", -MAX_ELO: " or less"}.get(elo, "")
    return f"{elo:+}{beyond}" if elo else "0"
