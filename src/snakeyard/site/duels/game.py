"""A duel as the site knows it: who plays, on what terms, and how far it has come."""

from dataclasses import dataclass, field, replace
from secrets import randbits

from snakeyard.games.duel.maps import BoardSpec
from snakeyard.games.duel.replay import Replay, Result
from snakeyard.games.duel.rules import SEATS, Duel, Seat

SEED_BITS = 53
"""As many as a JavaScript number holds."""


def new_seed() -> int:
    return randbits(SEED_BITS)


@dataclass(frozen=True)
class Person:
    user_id: int | None
    """None once the user has been deleted."""

    @property
    def label(self) -> str:
        return "guest"


@dataclass(frozen=True)
class HouseBot:
    name: str

    @property
    def label(self) -> str:
        return f"house:{self.name}"


Contestant = Person | HouseBot


@dataclass(frozen=True)
class Terms:
    host_id: int | None
    """Who asked for the game."""
    contestants: tuple[Contestant, Contestant]
    board: BoardSpec
    seed: int = field(default_factory=new_seed)
    earlier_wins: tuple[int, int] = (0, 0)

    def seats_of(self, user_id: int | None) -> list[Seat]:
        """The seats that this user steers by hand."""
        return [
            seat
            for seat, who in zip(SEATS, self.contestants, strict=True)
            if isinstance(who, Person) and user_id is not None and who.user_id == user_id
        ]

    @property
    def user_ids(self) -> set[int]:
        """Everybody whose game this is."""
        people = (who.user_id for who in self.contestants if isinstance(who, Person))
        return {user_id for user_id in (self.host_id, *people) if user_id is not None}


@dataclass(frozen=True)
class Game:
    key: int
    """The row's id, which stays private."""
    id: str
    terms: Terms
    duel: Duel
    result: Result | None = None

    @property
    def score(self) -> tuple[int, int]:
        """Of the run of rematches, this game included."""
        winner = self.result and self.result.winner
        first, second = self.terms.earlier_wins
        return first + (winner == 0), second + (winner == 1)

    def rematch_terms(self) -> Terms:
        return replace(self.terms, seed=new_seed(), earlier_wins=self.score)

    def replay(self) -> Replay | None:
        first, second = self.terms.contestants
        return Replay(self.duel, (first.label, second.label), self.result) if self.result else None
