"""A user has one computing job, whatever its kind."""

import json

from tests.support.records import OWN

AUTOPILOT = "/api/classic/autopilot"


def autopilot(client):
    socket = client.socket(AUTOPILOT)
    socket.send("start", rows=8, cols=8)
    socket.until("started")
    return socket


def test_an_analysis_stops_the_users_own_autopilot_and_nobody_elses(visit):
    user, other = visit().sign_up(), visit().sign_up()
    mine, theirs = autopilot(user), autopilot(other)
    elsewhere = visit()
    elsewhere.log_in(user.me["username"])

    assert elsewhere.submit("/api/analysis", **OWN)["positions"]
    assert mine.next()["code"] == "job_replaced"
    theirs.send("more", steps=1)
    assert theirs.until("stretch")


def test_a_trial_and_an_autopilot_stop_each_other(client):
    earlier = autopilot(client.sign_up())
    stuck = {"language": "javascript", "protocol": "native", "source": "for (;;);"}
    with client.stream("POST", "/api/trials", json=stuck) as trial:
        assert earlier.next()["code"] == "job_replaced"
        autopilot(client)
        assert json.loads(list(trial.iter_lines())[-1])["code"] == "job_replaced"


def test_a_job_that_was_just_left_never_stands_in_the_way(client):
    client.submit("/api/guests")
    for _ in range(20):
        autopilot(client)
