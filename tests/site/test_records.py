import json

import pytest
from sqlalchemy import update

from snakeyard.games.duel.verification import verify
from snakeyard.site.accounts import store as accounts
from snakeyard.site.accounts.tables import UserRow
from tests.support.databases import opened
from tests.support.processes import serving


def play_alone(client, blue, red):
    """One fatal turn at one keyboard."""
    game = client.start_duel("me", "me")
    socket = client.follow(game)
    socket.move(0, 1, blue)
    socket.move(1, 1, red)
    socket.ending()
    return game


def ids(page):
    return [record["id"] for record in page["items"]]


def test_records_are_paged_newest_first_and_download_whole(client):
    name = client.sign_up().me["username"]
    games = [play_alone(client, "down", "down") for _ in range(55)][::-1]
    client.start_duel("me", "me")

    first = client.fetch("/api/duels", player=name)
    second = client.fetch("/api/duels", player=name, before=first["older"])
    last = client.fetch("/api/duels", player=name, before=second["older"])
    assert ids(first) + ids(second) + ids(last) == games
    assert (first["newer"], last["older"]) == (None, None)
    assert client.fetch("/api/duels", player=name, after=last["newer"]) == second

    lines = client.get(f"/api/players/{client.me['id']}/games.jsonl").text.splitlines()
    assert [verify(json.loads(line)).replay.players for line in lines] == [(name, name)] * 55


def test_records_are_filtered_by_player_and_result(client):
    name = client.sign_up().me["username"]
    draw = play_alone(client, "down", "up")
    loss = client.start_duel("house:flood", "me")
    socket = client.follow(loss)
    socket.move(1, 1, "up")
    socket.ending()

    def found(**wanted):
        return ids(client.fetch("/api/duels", **wanted))

    assert [found(player=name, result=r) for r in ("win", "draw", "loss")] == [[], [draw], [loss]]
    assert (found(result="win")[0], found(result="draw")[0]) == (loss, draw)
    assert found(player="nobody at all") == []


@pytest.fixture(scope="module")
def ranked_site(tmp_path_factory):
    """Players p0 to p44, best first, in pairs with equal ratings from 1600 down."""
    data = tmp_path_factory.mktemp("data")
    with opened(data) as database, database.writing() as session:
        for n in reversed(range(45)):
            user = accounts.create_account(session, f"p{n}", "no password")
            session.execute(update(UserRow).filter_by(id=user.id).values(rating=1600 - n // 2 * 7))
    with serving(data) as server:
        yield server


def ranks(page):
    return [(row["name"], row["rank"]) for row in page["items"]]


def test_the_ranklist_is_paged_and_equal_ratings_share_a_rank(visit, ranked_site):
    client = visit(ranked_site)
    first, last = (client.fetch("/api/ranklist/players", page=page) for page in (1, 3))
    assert ranks(first) == [(f"p{n}", n // 2 * 2 + 1) for n in range(20)]
    assert (first["more"], last["more"]) == (True, False)


def test_a_search_keeps_true_ranks_and_takes_wildcards_as_text(visit, ranked_site):
    client = visit(ranked_site)
    found = client.fetch("/api/ranklist/players", search="９")
    assert ranks(found)[:3] == [("p9", 9), ("p19", 19), ("p29", 29)]
    assert client.fetch("/api/ranklist/players", search="%")["items"] == []


def test_find_me_opens_the_right_page(visit, ranked_site):
    page = visit(ranked_site).sign_up("newcomer").fetch("/api/ranklist/players/me")
    assert page["page"] == 2
    assert ("newcomer", 31) in ranks(page)
