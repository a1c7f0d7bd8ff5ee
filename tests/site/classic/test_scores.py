from concurrent.futures import ThreadPoolExecutor

import pytest

from snakeyard.games.classic.verification import verify
from tests.support.classic import HOUR_S, backdate, scoring, send_run, set_score, take_ticket
from tests.support.processes import serving, snakeyard


@pytest.fixture
def player(visit):
    return visit().sign_up()


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("preset", ["classic", "wide"])
def test_the_server_works_out_the_score_and_keeps_the_replay(site, player, client, preset):
    ticket = backdate(site, take_ticket(player, preset))
    run = scoring(ticket, 3)
    receipt = player.submit("/api/classic/runs", ticket=ticket["id"], moves=run.moves, score=99)
    assert receipt["score"] == 3
    address = f"/api/classic/runs/{receipt['new_best']['id']}"
    assert client.fetch(address)["name"] == player.me["username"]
    replayed = verify(client.fetch(f"{address}/replay"))
    assert (replayed.moves, replayed.foods) == (run.moves, run.foods)


@pytest.mark.parametrize(
    ("moves", "code", "reason"),
    [
        ("113", "classic_reverse", "move 3 goes left while the snake heads right"),
        ("14", "classic_direction", 'move 2 is "4"'),
        ("1x", "classic_direction", 'move 2 is "x"'),
        ("1" * 11, "classic_over", "the run ended at move 10"),
    ],
)
def test_illegal_moves_are_refused_with_the_reason(site, player, moves, code, reason):
    response = send_run(player, backdate(site, take_ticket(player)), moves)
    assert refusal(response) == (422, code)
    assert reason in response.json()["detail"]
    assert player.fetch("/api/ranklist/classic/me") == []


def test_a_seed_counts_once_even_when_sent_twice_at_once(site, player):
    ticket = backdate(site, take_ticket(player))
    moves = scoring(ticket, 2).moves
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda _: send_run(player, ticket, moves), range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    better = send_run(player, ticket, scoring(ticket, 3).moves)
    assert refusal(better) == (409, "classic_seed_used")


def test_a_run_cannot_outpace_the_servers_clock(site, player):
    ticket = take_ticket(player)
    circles = "1230" * 9000
    backdate(site, ticket, 0.9 * HOUR_S)
    response = send_run(player, ticket, circles)
    assert refusal(response) == (422, "classic_too_fast")
    assert "36000 steps take 3600.0 s" in response.json()["detail"]
    backdate(site, ticket, 0.1 * HOUR_S)
    assert send_run(player, ticket, circles).is_success


def test_a_seed_is_for_its_own_account_and_does_not_last(site, player, visit):
    ticket = take_ticket(player)
    assert refusal(send_run(visit().sign_up(), ticket, "1")) == (403, "classic_seed_unknown")
    backdate(site, ticket, 8 * 24 * HOUR_S)
    assert refusal(send_run(player, ticket, "1")) == (410, "classic_seed_expired")
    guest = visit().post("/api/classic/tickets", json={"preset": "classic"})
    assert refusal(guest) == (401, "log_in")


def test_only_a_better_run_is_kept_and_the_old_link_lasts(site, player):
    first = set_score(site, player, 2)["new_best"]
    assert set_score(site, player, 2) == {"score": 2, "new_best": None}
    second = set_score(site, player, 4)["new_best"]
    assert [best["id"] for best in player.fetch("/api/ranklist/classic/me")] == [second["id"]]
    assert player.fetch(f"/api/classic/runs/{first['id']}")["score"] == 2


def test_tickets_outlive_a_restart_and_the_oldest_make_way(tmp_path, visit):
    with serving(tmp_path, classic__seeds_per_user=2) as server:
        player = visit(server).sign_up()
        oldest, kept, _ = (take_ticket(player) for _ in range(3))
    with serving(tmp_path, port=server.port):
        assert refusal(send_run(player, oldest, "1")) == (403, "classic_seed_unknown")
        assert send_run(player, kept, "1").is_success


def test_the_ranklist_shares_ranks_across_pages_and_omits_the_banned(tmp_path, visit):
    def listed(**query):
        page = reader.fetch("/api/ranklist/classic", **query)
        return [(row["rank"], row["score"]) for row in page["items"]], page["more"]

    with serving(tmp_path) as server:
        reader = visit(server)
        players = [visit(server).sign_up() for _ in range(22)]
        for player, score in zip(players, [1, 3, *[2] * 20], strict=True):
            set_score(server, player, score)
        set_score(server, players[0], 5, "wide")
        assert listed() == ([(1, 3), *[(2, 2)] * 19], True)
        assert listed(page=2) == ([(2, 2), (22, 1)], False)
        assert listed(preset="wide") == ([(1, 5)], False)

        banned = snakeyard("admin", "ban", players[1].me["username"], data=tmp_path)
        assert banned.returncode == 0, banned.stderr
        assert listed(page=2) == ([(21, 1)], False)
