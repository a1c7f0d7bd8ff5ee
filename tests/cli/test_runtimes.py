import sys

import pytest

from tests.support.processes import snakeyard


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache as Linux does")
def test_only_the_first_game_in_a_language_says_that_its_sandbox_is_being_built(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    snakeyard("new", "bot.js", cwd=tmp_path)
    first, second = (snakeyard("match", "bot.js", "house:random", cwd=tmp_path) for _ in range(2))
    assert "Building the JavaScript sandbox." in first.stderr
    assert (second.returncode, "Building" in second.stderr) == (0, False)
