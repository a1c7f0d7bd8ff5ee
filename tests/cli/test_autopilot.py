import json
import subprocess
import sys

import pytest

from tests.support.processes import refusal_of, snakeyard
from tests.support.records import OWN, json_lines


def test_its_replays_verify_beside_a_duel(tmp_path):
    options = "--size", "4x6", "--games", 3, "--seed", 8, "--out", "games.jsonl", "--json"
    played = snakeyard("autopilot", *options, cwd=tmp_path)
    assert played.stdout == (tmp_path / "games.jsonl").read_text()
    assert "Filled: 3, lost: 0" in played.stderr
    runs = [json.loads(line) for line in played.stdout.splitlines()]
    assert len({run["moves"] for run in runs}) == 3

    (tmp_path / "mixed.jsonl").write_text(json_lines(runs[0], OWN))
    verified = snakeyard("verify", "mixed.jsonl", "--json", cwd=tmp_path)
    run, duel = map(json.loads, verified.stdout.splitlines())
    assert run == {
        "turns": len(runs[0]["moves"]),
        "collision": False,
        "winner": None,
        "agrees": True,
        "game": "classic",
        "score": 23,
        "ending": "filled",
    }
    assert (duel["turns"], verified.returncode) == (4, 0)
    assert "3  classic runs fill the board" in snakeyard("verify", tmp_path / "games.jsonl").stdout


def test_the_summary_of_an_odd_board():
    lines = snakeyard("autopilot", "--size", "5x5", "--games", 2, "--seed", 1).stdout.splitlines()
    assert lines[0] == "Games on 5 by 5: 2"
    assert lines[1].endswith("lost: 0")
    assert "standard error" in lines[2]


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ("30", "--size is 30; write rows and columns, such as 30x30"),
        ("3x30", "a board has 4 to 64 cells a side, not 3 by 30"),
    ],
)
def test_a_bad_size_gets_one_line(size, cause):
    assert refusal_of(snakeyard("autopilot", "--size", size)) == cause


def test_other_commands_do_not_pay_for_numba():
    check = "import sys, snakeyard.cli.main; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
