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
    """To start a game the id is enough. The rest is filled in from the database."""

    user_id: int | None
    """None once the user has been deleted."""
    name: str | None = None
    rating: int | None = None
    rating_change: int | None = None

    @property
    def label(self) -> str:
        return self.name or "guest"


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
    move_ms: int | None = None
    """The clock for people, if there is one."""
    rated: bool = False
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

    @property
    def between_people(self) -> bool:
        return len({who.user_id for who in self.contestants if isinstance(who, Person)}) == 2


@dataclass(frozen=True)
class Game:
    key: int
    """The row's id, which stays private."""
    id: str
    terms: Terms
    duel: Duel
    result: Result | None = None
    called_off: bool = False
    """It ended before anybody moved, and counts for nothing."""

    def rematch_terms(self) -> Terms:
        """Unrated, since it is not matchmade."""
        winner = self.result.winner if self.result else None
        first, second = self.terms.earlier_wins
        wins = first + (winner == 0), second + (winner == 1)
        return replace(self.terms, seed=new_seed(), rated=False, earlier_wins=wins)

    def replay(self) -> Replay | None:
        if not self.result or self.called_off:
            return None
        first, second = self.terms.contestants
        return Replay(self.duel, (first.label, second.label), self.result)
