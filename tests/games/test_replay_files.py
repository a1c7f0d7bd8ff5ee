import json
import re

import pytest

from snakeyard.errors import InputError
from snakeyard.games.duel.verification import verify
from snakeyard.games.replay_files import read_games, write_games
from tests.support.records import KOB, OWN, json_lines

GAMES = [verify(OWN), verify(KOB)]
LINES = json_lines(OWN, KOB)
ARRAY = f"[\n{json.dumps(OWN)},\n\n{json.dumps(KOB)}\n]\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_games(path, verify))

    return read


@pytest.mark.parametrize(
    ("name", "text"), [("g.jsonl", LINES), ("g.JSON", ARRAY), ("g.json", LINES)]
)
@pytest.mark.parametrize(
    "save",
    [
        str.strip,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", " \n\t\n"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, text, save):
    assert [game for _, game in read(name, save(text))] == GAMES


def test_a_json_file_may_hold_one_game(read):
    assert read("g.json", json.dumps(OWN, indent=2)) == [(1, GAMES[0])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.jsonl", "\n", "g.jsonl, line 1: the file holds no games"),
        ("g.json", "[ ]", "g.json, line 1: the file holds no games"),
        ("g.jsonl", LINES + '\n{"map": "11', "g.jsonl, line 4: broken JSON at column 9"),
        (
            "g.jsonl",
            ARRAY,
            "g.jsonl, line 1: JSON that spans lines needs a name that ends in .json",
        ),
        ("g.jsonl", LINES + "{}", "g.jsonl, line 3: rows is missing"),
        ("g.json", ARRAY.replace('"A"', "0"), "g.json, line 4: loser is 0"),
        ("g.json", ARRAY[:-3], "g.json, line 4: broken JSON"),
        ("g.json", ARRAY + "x", "g.json, line 6: broken JSON at column 1: Extra data"),
        ("g.json", LINES.encode() + b"\xff", "g.json, line 3: this is not UTF-8 text"),
        ("g.jsonl", LINES.encode("utf-16"), "g.jsonl, line 1: this is not UTF-8 text"),
        ("g.jsonl", "[" * 100_000, "g.jsonl, line 1: the JSON is nested too deeply"),
        ("g.jsonl", "1" * 5000, "g.jsonl, line 1: a number has too many digits"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_damage_is_named_by_file_line_and_cause(read, name, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(name, content)


@pytest.mark.parametrize(("name", "mb"), [("g.json", 64), ("g.jsonl", 16)])
def test_input_past_the_limit_is_refused(read, name, mb):
    with pytest.raises(InputError, match=f"{mb} MB"):
        read(name, b" " * (mb * 2**20 + 1))


@pytest.mark.parametrize("name", ["g.json", "g.jsonl"])
def test_written_games_replace_the_file_and_read_back(tmp_path, name):
    path = tmp_path / name
    path.write_text("an older file")
    with write_games(path) as add:
        for game in GAMES:
            add(game.replay.as_file())
    assert [game for _, game in read_games(path, verify)] == GAMES


def test_a_file_is_left_alone_if_no_game_comes(tmp_path):
    path = tmp_path / "g.json"
    path.write_text("an older file")
    with write_games(path):
        pass
    assert path.read_text() == "an older file"
