"""Who on the organiser's list has not joined. The list is pasted, a student a line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from snakeyard.site.tournaments.models import TournamentEntry

_HEADINGS = {"name", "姓名", "学号"}
_SHORTEST_NUMBER = 3
"""A shorter one is the line's own number."""


def not_joined(roster: str, entries: Sequence[TournamentEntry]) -> list[str]:
    """A line with a student number is matched by that, and any other by name or user name.

    An entry stands for one line only, so two students of one name are both expected.
    """
    by_key: defaultdict[str, list[int]] = defaultdict(list)
    for entry in entries:
        for key in {_key(entry.student_number), _key(entry.real_name), _key(entry.username)} - {""}:
            by_key[key].append(entry.id)
    numbers_known = any(entry.student_number for entry in entries)
    matched: set[int] = set()
    missing = []
    lines = [line.strip() for line in roster.splitlines() if _words(line)]
    if lines and _HEADINGS.intersection(_words(lines[0])):
        del lines[0]
    for line in lines:
        words = _words(line)
        numbers = [word for word in words if len(re.findall(r"\d", word)) >= _SHORTEST_NUMBER]
        name = "".join(word for word in words if word not in numbers and not word.isdigit())
        keys = numbers if numbers and numbers_known else ["".join(words), name, *words]
        found = (each for key in keys for each in by_key.get(_key(key), ()) if each not in matched)
        if entry_id := next(found, None):
            matched.add(entry_id)
        else:
            missing.append(line)
    return missing


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;、\"']+", unicodedata.normalize("NFKC", text).casefold())


def _key(text: str) -> str:
    """A spreadsheet may have dropped a number's leading zeros."""
    key = re.sub(r"\W", "", "".join(_words(text)))
    return key.lstrip("0") or key
