import pytest
from websockets.exceptions import ConnectionClosed

from snakeyard.games.classic.rules import Ending
from snakeyard.games.classic.verification import verify
from tests.support.processes import eventually, serving

AUTOPILOT = "/api/classic/autopilot"


def connect(client):
    client.submit("/api/guests")
    return client.socket(AUTOPILOT)


def start(socket, rows=6, cols=6):
    socket.send("start", rows=rows, cols=cols, seed=1)
    return socket.next()


def fly_to_the_end(socket, replay):
    while True:
        socket.send("more", steps=10)
        stretch = socket.until("stretch")
        replay["moves"] += stretch["moves"]
        replay["foods"] += stretch["foods"]
        if stretch["last"]:
            return verify(replay)


def test_the_stretches_add_up_to_a_full_board_that_is_no_high_score(client):
    socket = connect(client.sign_up())
    assert fly_to_the_end(socket, start(socket, 10, 12)["replay"]).ending is Ending.FILLED
    assert client.fetch("/api/ranklist/classic/me") == []


def test_a_run_on_an_odd_board_ends_too(client):
    socket = connect(client)
    assert len(fly_to_the_end(socket, start(socket, 5, 5)["replay"]).snake) >= 24


def test_bad_orders_are_refused_and_the_socket_goes_on(client):
    assert client.socket(AUTOPILOT).next()["code"] == "log_in"
    socket = connect(client)
    socket.send("more", steps=1)
    assert 'send "start" first' in socket.next()["detail"]
    assert start(socket, rows=65)["code"] == "board_size"
    assert start(socket)["type"] == "started"


def test_there_is_one_place_a_user_under_caps_for_the_address_and_the_site(tmp_path, visit):
    with serving(tmp_path, classic__autopilots=3, classic__autopilots_per_address=2) as server:

        def from_next_door():
            client = visit(server)
            client.submit("/api/guests")
            return client.socket(AUTOPILOT, source_address=("127.0.0.2", 0))

        user = visit(server)
        replaced = connect(user)
        connect(visit(server))
        first = connect(user)
        assert replaced.next()["code"] == "job_replaced"
        assert connect(visit(server)).next()["code"] == "autopilot_address"
        assert start(from_next_door())["type"] == "started"
        assert from_next_door().next()["code"] == "autopilot_site"

        first.connection.close()
        eventually(lambda: is_admitted(connect(user)))


def test_an_idle_socket_loses_its_place(tmp_path, visit):
    with serving(tmp_path, classic__autopilot_idle_s=0.1) as server:
        user = visit(server)
        for _ in range(2):
            with pytest.raises(ConnectionClosed):
                connect(user).next()


def is_admitted(socket):
    try:
        return start(socket)["type"] == "started"
    except ConnectionClosed:
        return False
