"""The table, and the rules that break its ties."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from snakeyard.contest.tournament.pairing import Pairing
from snakeyard.contest.tournament.rules import Format, Rules


@dataclass
class Placing:
    player: int
    rank: int | None = None
    """Shared by those whom no tie-break parts. A grade line has none."""
    points: float = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    tie_breaks: tuple[float, ...] = ()
    """As `TIE_BREAKS` names them."""
    reached: int | None = None
    """The best grade line whose points it has matched."""


TIE_BREAKS = {
    Format.ROUND_ROBIN: ("Head to head", "Sonneborn-Berger"),
    Format.SWISS: ("Buchholz", "Sonneborn-Berger"),
    Format.KNOCKOUT: (),
}


def league_table(
    draw: Sequence[int],
    pairings: Sequence[Pairing],
    rules: Rules,
    grade_lines: Collection[int],
    broken: Collection[int],
) -> list[Placing]:
    table = _tally(draw, pairings)
    for standing in table.values():
        if standing.player not in broken:
            standing.points += standing.byes * rules.games
    for player, opponent, points in _encounters(pairings):
        standing, theirs = table[player], table[opponent].points
        head_to_head = points if theirs == standing.points else 0
        first, second = standing.tie_breaks or (0, 0)
        first += theirs if rules.format is Format.SWISS else head_to_head
        standing.tie_breaks = first, second + points * theirs
    for standing in table.values():
        standing.tie_breaks = standing.tie_breaks or (0, 0)

    def merit(standing: Placing) -> tuple[float, ...]:
        return standing.points, *standing.tie_breaks, standing.won

    # Whoever has matched a grade line's points stands above it.
    order = sorted(
        table.values(),
        key=lambda each: (each.points, each.player not in grade_lines, merit(each)),
        reverse=True,
    )
    _rank([each for each in order if each.player not in grade_lines], merit)
    line = None
    for standing in reversed(order):
        if standing.player in grade_lines:
            line = standing.player
        else:
            standing.reached = line
    return order


def knockout_table(
    draw: Sequence[int],
    pairings: Sequence[Pairing],
    through: Sequence[int | None],
    broken: Collection[int],
) -> list[Placing]:
    """Those who go out in the same round share a rank."""
    survived = Counter(player for player in through if player not in broken)
    order = sorted(
        _tally(draw, pairings).values(),
        key=lambda each: (survived[each.player], each.points),
        reverse=True,
    )
    _rank(order, lambda standing: survived[standing.player])
    return order


def _tally(draw: Sequence[int], pairings: Sequence[Pairing]) -> dict[int, Placing]:
    table = {player: Placing(player) for player in draw}
    for pairing in pairings:
        if pairing.second is None:
            table[pairing.first].byes += 1
            continue
        for score in pairing.played:
            for player, points in zip((pairing.first, pairing.second), score, strict=True):
                standing = table[player]
                standing.points += points
                standing.won += points == 1
                standing.drawn += points == 0.5
                standing.lost += points == 0
    return table


def _encounters(pairings: Sequence[Pairing]) -> Iterator[tuple[int, int, float]]:
    """Each player, an opponent that it has played, and the points that it took from them."""
    for pairing in pairings:
        if pairing.second is not None and pairing.played:
            points = pairing.points
            yield pairing.first, pairing.second, points[0]
            yield pairing.second, pairing.first, points[1]


def _rank(order: Sequence[Placing], merit: Callable[[Placing], object]) -> None:
    ranks: dict[object, int] = {}
    for place, standing in enumerate(order, 1):
        standing.rank = ranks.setdefault(merit(standing), place)
