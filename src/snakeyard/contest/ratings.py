"""Skill, estimated by openskill and shown on the familiar scale that starts at 1500."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from snakeyard.games.duel.rules import Seat

STARTING_RATING = 1500
PROVISIONAL_GAMES = 10
_POINTS_PER_MU = 30
"""Between settled players, a lead in points then predicts about what it does in Elo."""

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The mean alone. Taking off the uncertainty could make a rating fall after a win."""
        return round(STARTING_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def rate(skills: tuple[Skill, Skill], winner: Seat | None) -> tuple[Skill, Skill]:
    """Both skills after one game."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    (first,), (second,) = _MODEL.rate(teams, ranks=[float(winner == 1), float(winner == 0)])
    return Skill(first.mu, first.sigma), Skill(second.mu, second.sigma)
