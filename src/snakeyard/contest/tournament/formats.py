"""Who meets whom. None is a bye, and always comes second."""

from collections.abc import Collection, Iterator, Sequence

Meeting = tuple[int, int | None]


def round_robin(draw: Sequence[int]) -> Iterator[list[Meeting]]:
    """Every round, by turning a circle round one fixed place. An odd player out just waits."""
    circle, fixed = (list(draw), None) if len(draw) % 2 else (list(draw[1:]), draw[0])
    for number in range(len(circle)):
        facing = [(circle[place], circle[-place]) for place in range(1, len(circle) // 2 + 1)]
        if fixed is not None:
            facing.append((fixed, circle[0]) if number % 2 else (circle[0], fixed))
        yield list(facing)
        circle = [*circle[1:], circle[0]]


def swiss(order: Sequence[int], earlier: Collection[Meeting]) -> list[Meeting]:
    """From the top down, each player meets the nearest below whom it has not met.

    The bye is one more player, who chooses first and from the bottom up.
    """
    met = {frozenset(meeting) for meeting in earlier}

    def fresh(one: int | None, another: int | None) -> bool:
        return frozenset((one, another)) not in met

    waiting: list[int | None] = [None, *order] if len(order) % 2 else [*order]
    pairs: list[tuple[int | None, int | None]] = []
    stuck: list[int | None] = []
    while waiting:
        player = waiting.pop(0)
        candidates = reversed(waiting) if player is None else waiting
        opponent = next((each for each in candidates if fresh(player, each)), None)
        if opponent is None:
            stuck.append(player)
        else:
            waiting.remove(opponent)
            pairs.append((player, opponent))

    # Two who are stuck split the lowest pair that suits them. Each has met fewer than half of the
    # field, so between them they have more fresh opponents than the pairs could keep apart.
    for one, another in zip(stuck[::2], stuck[1::2], strict=True):
        place, (left, right) = next(
            (place, pair)
            for place in reversed(range(len(pairs)))
            for pair in (pairs[place], pairs[place][::-1])
            if fresh(pair[0], one) and fresh(pair[1], another)
        )
        pairs[place : place + 1] = [(left, one), (right, another)]
    return sorted((_bye_second(*pair) for pair in pairs), key=lambda pair: pair[1] is None)


def bracket(draw: Sequence[int]) -> list[Meeting]:
    """A knockout's first round. The first in the draw get the byes, spread over the bracket."""
    places = [0]
    while len(places) < len(draw):
        places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]
    return [
        (draw[high], draw[low] if low < len(draw) else None)
        for high, low in zip(places[::2], places[1::2], strict=True)
    ]


def _bye_second(one: int | None, another: int | None) -> Meeting:
    first, *rest = (player for player in (one, another) if player is not None)
    return first, rest[0] if rest else None
