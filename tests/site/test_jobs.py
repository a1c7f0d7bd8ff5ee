"""A user has one computing job, whatever its kind."""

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


def test_a_job_that_was_just_left_never_stands_in_the_way(client):
    client.submit("/api/guests")
    for _ in range(20):
        autopilot(client)
