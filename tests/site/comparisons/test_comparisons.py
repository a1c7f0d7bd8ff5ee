"""Comparisons on a real site, with real bots."""

from tests.support.processes import eventually, serving
from tests.support.versions import CAREFUL, CRASHING, ENDLESS, save_versions


def test_a_comparison_survives_a_restart_and_ends_with_lost_games_to_watch(tmp_path, visit):
    with serving(tmp_path) as server:
        client = visit(server).sign_up()
        bot = save_versions(client, CAREFUL, CRASHING)
        path = "/api/comparisons/" + client.submit(f"/api/bots/{bot}/comparisons", a=2, b=1)["id"]
        eventually(lambda: client.fetch(path)["games"])
        server.kill()
    with serving(tmp_path, port=server.port):
        while (found := client.fetch(path))["stage"] == "running":
            eventually(lambda: client.fetch(path) != found)
        assert (found["verdict"], found["games"], found["losses"]) == ("weaker", 16, 16)
        assert found["elo_low"] < found["elo"] < found["elo_high"] <= 0
        (failures,) = found["failures"]
        assert (failures["version"], failures["games"], failures["first"]["line"]) == (2, 16, 2)

        lost = found["lost_games"]
        assert [game["number"] for game in lost] == list(range(1, 17))
        first, second, third = (client.fetch(f"/api/duels/{g['id']}/replay") for g in lost[:3])
        assert first["map"] == second["map"] != third["map"]
        assert first["moves"] == second["moves"] != ["", ""]
        assert first["players"] == second["players"][::-1]
        assert first["players"][lost[0]["seat"]].endswith("Viper v2")
        assert [each["verdict"] for each in client.fetch(f"/api/bots/{bot}/comparisons")] == [
            "weaker"
        ]


def test_a_user_runs_one_at_a_time_and_nobody_else_sees_or_stops_it(visit):
    owner, other = visit().sign_up(), visit().sign_up()
    bot = save_versions(owner, CAREFUL, ENDLESS)
    listing, asked = f"/api/bots/{bot}/comparisons", {"a": 2, "b": 1}
    running = owner.submit(listing, **asked)["id"]
    path = f"/api/comparisons/{running}"

    refused = owner.post(listing, json=asked)
    assert (refused.status_code, refused.json()["facts"]) == (409, {"id": running})
    assert [other.get(path).status_code, other.post(f"{path}/stop").status_code] == [404, 404]
    assert [other.get(listing).status_code, other.post(listing, json=asked).status_code] == [
        403,
        403,
    ]

    assert owner.submit(f"{path}/stop")["stage"] == "stopped"
    owner.submit(listing, **asked)
    assert [each["stage"] for each in owner.fetch(listing)] == ["running", "stopped"]
    owner.delete(f"/api/bots/{bot}").raise_for_status()
    assert owner.get(path).status_code == 404


def test_versions_that_cannot_be_compared_are_refused(client):
    bot = save_versions(client.sign_up(), CAREFUL, CRASHING)
    for asked, cause in [
        ({"a": 3, "b": 1}, "no version 3"),
        ({"a": 1, "b": 1}, "both version 1"),
        ({"a": 2, "b": 1, "move_ms": 2001}, "move_ms"),
    ]:
        assert cause in client.post(f"/api/bots/{bot}/comparisons", json=asked).json()["detail"]
    client.delete(f"/api/bots/{bot}").raise_for_status()
