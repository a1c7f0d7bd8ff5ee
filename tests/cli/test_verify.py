import json

import pytest

from tests.support.processes import refusal_of, snakeyard
from tests.support.records import KOB, OWN, json_lines


def verify(tmp_path, games, *options):
    (tmp_path / "games.jsonl").write_text(json_lines(*games))
    return snakeyard("verify", "games.jsonl", *options, cwd=tmp_path)


def test_json_is_a_line_a_game(tmp_path):
    finished = verify(tmp_path, [OWN, KOB | {"a_steps": "0", "b_steps": "2"}], "--json")
    assert [json.loads(line) for line in finished.stdout.splitlines()] == [
        {"turns": 4, "collision": True, "winner": 1, "agrees": True},
        {"turns": 1, "collision": False, "winner": 1, "agrees": True},
    ]
    assert finished.returncode == 0


def test_a_disagreement_is_explained_and_exits_1(tmp_path):
    finished = verify(tmp_path, [OWN, KOB | {"loser": "all"}])
    assert finished.stdout.splitlines()[0] == (
        "games.jsonl, line 2: recorded as a draw by collision, "
        "but turn 4 makes it a win for seat 1 by collision"
    )
    assert finished.returncode == 1


def test_a_damaged_file_gets_one_line(tmp_path):
    assert refusal_of(verify(tmp_path, [OWN, KOB | {"a_steps": "0073"}])) == (
        'games.jsonl, line 2: a_steps has "7" at move 3; '
        "moves are 0 (up), 1 (right), 2 (down) or 3 (left)"
    )


@pytest.mark.parametrize("command", ["verify", "watch"])
def test_a_missing_file_gets_one_line(command):
    assert refusal_of(snakeyard(command, "nope.json")) == "nope.json: No such file or directory"
