"""What a snake ran into, for telling how a game ended."""

from typing import Literal

from snakeyard.games.duel.rules import Duel, Seat, other, play_out, staying, step

Obstacle = Literal["wall", "itself", "opponent", "head"]


def obstacles(duel: Duel) -> tuple[Obstacle | None, Obstacle | None]:
    """What killed each snake on the last turn. None for one that lives."""
    if not duel.over:
        return None, None
    before = play_out(duel.board, (duel.moves[0][:-1], duel.moves[1][:-1]))
    bodies = staying(before)

    def obstacle(seat: Seat) -> Obstacle | None:
        head = step(before.snakes[seat][0], duel.facing(seat))
        if head in duel.board.walls:
            return "wall"
        if head in bodies[seat]:
            return "itself"
        if head in bodies[other(seat)]:
            return "opponent"
        return "head" if duel.dead[seat] else None

    return obstacle(0), obstacle(1)
