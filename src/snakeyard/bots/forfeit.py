"""Losing a game without colliding."""

from snakeyard.games.duel.replay import Reason


class Forfeit(Exception):  # noqa: N818 - a result of the game, not a fault of ours
    """A player gave no move. Only `reason` is public: `detail` may quote the player's code."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
