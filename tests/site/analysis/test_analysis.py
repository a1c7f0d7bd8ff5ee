import pytest

from tests.support.records import OWN


@pytest.fixture
def lost_game(client):
    """Blue walks into the wall on turn 3."""
    game = client.start_duel("me", "house:tactician")
    socket = client.follow(game)
    for turn, way in enumerate(["up", "up", "left"], start=1):
        socket.move(0, turn, way)
        socket.turn(turn)
    return game


def test_an_analysis_names_the_losing_turn_and_a_better_move(client):
    analysis = client.submit("/api/analysis", **OWN)
    mistake = analysis["mistake"]
    assert (mistake["turn"], mistake["seat"], mistake["played"]) == (4, 0, 3)
    assert mistake["better"] in (0, 1)
    assert [position["proved"] for position in analysis["positions"]] == [None] * 4 + [1]
    assert [10, 1] in analysis["positions"][0]["territory"][0]


def test_anybody_can_take_over_from_a_turn_unrated(client, visit, lost_game):
    original, stranger = client.fetch(f"/api/duels/{lost_game}/replay"), visit()
    path = f"/api/duels/{lost_game}/take-over"
    game = stranger.submit(path, players=["me", "house:champion"], turn=2)["id"]
    socket = stranger.follow(game)
    assert socket.next()["snakes"][0] == [[9, 1], [10, 1], [11, 1]]
    socket.move(0, 3, "right")
    assert socket.turn(3)["result"] is None
    socket.send("resign", seat=0)
    socket.ending()
    replay = stranger.fetch(f"/api/duels/{game}/replay")
    assert (replay["map"], replay["moves"][0]) == (original["map"], "001")
    assert replay["moves"][1][:2] == original["moves"][1][:2]


def test_nobody_takes_over_a_live_game_or_a_dead_snake(client, lost_game):
    def refusal(game, turn):
        body = {"players": ["me", "house:champion"], "turn": turn}
        return client.post(f"/api/duels/{game}/take-over", json=body).json()["detail"]

    assert "still being played" in refusal(client.start_duel("me", "me"), 0)
    assert "after 0 to 2 turns" in refusal(lost_game, 3)
