"""Explaining the wait before a machine's first game in the WebAssembly sandbox."""

from collections.abc import Iterable

from snakeyard.bots.source import Language
from snakeyard.bots.wasm import runtimes
from snakeyard.cli.terminal import err
from snakeyard.contest.entrants import Entrant, SourceEntrant

_NAMES = {Language.PYTHON: "Python", Language.JAVASCRIPT: "JavaScript"}


def announce_runtime_builds(entrants: Iterable[Entrant]) -> None:
    """Call it before the first game. Only a person is told: a script expects one line at most."""
    used = {each.source.language for each in entrants if isinstance(each, SourceEntrant)}
    for language, name in _NAMES.items():
        if err.is_terminal and language in used and not runtimes.location(language).exists():
            err.print(f"Building the {name} sandbox. This happens once, and may take a minute.")
