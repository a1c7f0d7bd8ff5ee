"""Each language in the native protocol."""

import json
from random import Random

import pytest

from snakeyard.bots.build import CompileError, blamed_line, gist
from snakeyard.bots.source import Language, decode, recognise
from snakeyard.bots.starters import starter
from snakeyard.games.duel.maps import PRESETS
from snakeyard.games.duel.replay import Reason
from snakeyard.games.duel.rules import DIRECTIONS, Duel, advance, positions, safe_moves
from tests.support.boards import UP, random_game
from tests.support.bots import OPEN, ask, build, source

GAMES = [random_game(PRESETS["square"], Random(seed)) for seed in range(3)]
DUELS = [list(positions(game.board, game.moves))[:-1] for game in GAMES]


@pytest.mark.parametrize("language", Language)
def test_the_starter_makes_safe_moves_however_its_file_was_saved(language):
    comment = "# " if language is Language.PYTHON else "// "
    saved = f"{comment}我的第一个机器人\n{starter(language)}".replace("\n", "\r\n")
    assert decode(saved.encode("gbk")) == decode(saved.encode("utf-8-sig")) == saved
    assert recognise(saved) in [(language, "native"), (language, None)]

    duels = max(DUELS, key=len)
    answers = ask(source(language, "\ufeff" + saved), duels, seat=1)
    for duel, (move, report) in zip(duels, answers, strict=True):
        assert move in (safe_moves(duel, 1) or [UP])
        assert "with" in report.log


def expected_view(duel):
    """From seat 1, by the plain rules."""
    mine = Duel(duel.board, duel.snakes[::-1], duel.moves[::-1])
    outcomes = {
        (False, False): None,
        (True, False): "loss",
        (False, True): "win",
        (True, True): "draw",
    }
    futures = [advance(mine, (a, b)) for a in DIRECTIONS for b in DIRECTIONS]
    view = [
        [duel.turns_played + 1, duel.board.rows, duel.board.cols, sorted(duel.board.walls)],
        [*mine.snakes, [way.word for way in safe_moves(duel, 1)]],
        [[outcomes[f.dead], f.snakes[0][0], f.snakes[1][-1], len(f.snakes[0])] for f in futures],
    ]
    return json.loads(json.dumps(view))


VIEWS = {
    "python": """
import json
WAYS = ["up", "right", "down", "left"]
def move(s):
    assert 0 < s.time_left_ms() <= 60_000
    futures = [s.after(a, b) for a in WAYS for b in WAYS]
    print(json.dumps([[s.turn, s.rows, s.cols, sorted(s.walls)], [s.me, s.opponent, s.safe_moves()],
                      [[f.outcome, f.me[0], f.opponent[-1], len(f.me)] for f in futures]]))
    return "up"
""",
    "javascript": """
const WAYS = ["up", "right", "down", "left"];
function move(s) {
  if (!(s.timeLeftMs() > 0 && s.timeLeftMs() <= 60000)) throw new Error("no time");
  const futures = WAYS.flatMap((a) => WAYS.map((b) => s.after(a, b)));
  console.log([[s.turn, s.rows, s.cols, s.walls], [s.me, s.opponent, s.safeMoves()],
               futures.map((f) => [f.outcome, f.me[0], f.opponent.at(-1), f.me.length])]);
  return "up";
}
""",
}


@pytest.mark.parametrize("language", VIEWS)
def test_state_agrees_with_the_rules(language):
    for duels in DUELS:
        answers = ask(source(language, VIEWS[language]), duels, seat=1, move_ms=60_000)
        assert [json.loads(report.log) for _, report in answers] == list(map(expected_view, duels))


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("python", "\ndef move(state)\n    pass", "SyntaxError"),
        ("javascript", "\nfunction move( {", "SyntaxError"),
        ("java", "public class Snake {\n int x = y; }", "cannot find symbol"),
        ("cpp", "\nint main() { return y; }", "was not declared"),
    ],
)
def test_a_compile_error_points_at_its_line(language, text, words):
    with pytest.raises(CompileError) as refused:
        build(source(language, text))
    assert blamed_line(str(refused.value)) == 2
    assert words in gist(str(refused.value))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "python",
            "def move(state):\n    print('x' * 9999)\n    return state.after('up', 'north')",
        ),
        ("javascript", "function move(state) {\n\n  return state.after('up', 'north'); }"),
        (
            "java",
            'class A {\n public static void main(String[] a) {\n Integer.parseInt("north"); } }',
        ),
    ],
)
def test_a_traceback_points_at_the_bots_own_line(language, text):
    ((forfeit, _),) = ask(source(language, text))
    assert (forfeit.reason, blamed_line(forfeit.detail)) == (Reason.CRASH, 3)
    assert "north" in forfeit.detail


@pytest.mark.parametrize(
    ("language", "text", "shown"),
    [
        ("python", "def move(state): pass", "None"),
        ("python", "def move(state): return 'up\\nup'", "up"),
        ("javascript", "const move = () => ['up']", "up"),
    ],
)
def test_an_answer_that_is_not_a_move_is_shown(language, text, shown):
    ((forfeit, _),) = ask(source(language, text))
    assert forfeit.reason is Reason.INVALID
    assert shown in forfeit.detail


def test_a_python_bot_has_its_own_dice_its_memory_and_room_to_recurse():
    bot = """
import dataclasses, functools, random, sys
sys.setrecursionlimit(20_000)

@dataclasses.dataclass
class Memory:
    calls: int = 0

@functools.cache
def depth(n):
    return n and 1 + depth(n - 1)

memory = Memory()

def move(state):
    memory.calls += 1
    print(memory.calls, depth(900), random.random())
    return "up"
"""
    games = [[r.log.split() for _, r in ask(source("python", bot), [OPEN] * 2)] for _ in range(2)]
    assert [log[:2] for log in games[0]] == [["1", "900"], ["2", "900"]]
    assert games[0] != games[1]
