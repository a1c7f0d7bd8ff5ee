import json
from collections import Counter

import typer

from snakeyard.cli.terminal import AsJson, ReplayPath, out
from snakeyard.games.duel import verification
from snakeyard.games.duel.replay import Reason, Result
from snakeyard.games.duel.verification import Verified
from snakeyard.games.replay_files import read_games


def verify(file: ReplayPath, as_json: AsJson = False) -> None:
    """Replay recorded games and check their results. Exits 1 if any disagrees with the rules."""
    tally: Counter[str] = Counter()
    for line, game in read_games(file, verification.verify):
        duel, _, result = game.replay
        tally["disagree" if not game.agrees else "collision" if duel.over else "other"] += 1
        if as_json:
            report = {"turns": duel.turns_played, "collision": duel.over, "winner": result.winner}
            print(json.dumps({**report, "agrees": game.agrees}))
        elif not game.agrees:
            out.print(f"{file}, line {line}: {_disagreement(game)}", style="red")
    if not as_json:
        out.print(f"Games in {file}: {tally.total()}", style="bold")
        out.print(f"{tally['collision']:>7}  end in a collision, with the recorded result")
        out.print(f"{tally['other']:>7}  end in no collision; the result stands as recorded")
        out.print(f"{tally['disagree']:>7}  disagree with the rules")
    raise typer.Exit(1 if tally["disagree"] else 0)


def _disagreement(game: Verified) -> str:
    duel, _, result = game.replay
    recorded = f"recorded as {_in_words(game.recorded)}"
    if duel.over:
        return f"{recorded}, but turn {duel.turns_played} makes it {_in_words(result)}"
    return f"{recorded}, but the moves end in none"


def _in_words(result: Result) -> str:
    outcome = "a draw" if result.winner is None else f"a win for seat {result.winner}"
    cause = "resignation" if result.reason is Reason.RESIGNED else result.reason
    return f"{outcome} by {cause}"
