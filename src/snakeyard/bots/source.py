"""A bot's source code: its language and protocol, and reading it from a file."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from charset_normalizer import from_bytes

from snakeyard.errors import InputError

MAX_SOURCE_KB = 256

Kind = TypeVar("Kind")


class Language(StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"
    JAVA = "java"
    CPP = "cpp"


class Protocol(StrEnum):
    NATIVE = "native"
    KOB = "kob"
    BOTZONE = "botzone"


SUFFIXES = {
    ".py": Language.PYTHON,
    ".js": Language.JAVASCRIPT,
    ".java": Language.JAVA,
    ".cpp": Language.CPP,
    ".cc": Language.CPP,
    ".cxx": Language.CPP,
}

_INPUT_PATH = re.compile(r'"[\w/\\:.-]{0,200}input\.txt"', re.IGNORECASE)
"""Forks of King of Bots each keep the file in a place of their own."""

# In each table the first match wins.
_LANGUAGE_SIGNS = {
    Language.CPP: r"^\s*#\s*include\s*[<\"]",
    Language.JAVA: r"^(package [\w.]+;|import java|public (final )?class )|public static void main",
    Language.PYTHON: r"^(def \w+\(|import \w+|from [\w.]+ import )",
    Language.JAVASCRIPT: r"\b(function move|(const|let|var) move)\b",
}
_PROTOCOL_SIGNS = {
    Protocol.NATIVE: r"^(def|function) move ?\( ?state\b",
    Protocol.BOTZONE: r"[\"'](requests|responses)\\?[\"']",
    Protocol.KOB: r"input\.txt|\bBotInterface\b|\bnextMove\s*\(\s*String|\bcom\.kob\b|split\(.#.\)",
}


@dataclass(frozen=True)
class Source:
    """Raises `InputError` for one that could never run."""

    language: Language
    protocol: Protocol
    text: str

    def __post_init__(self) -> None:
        check_size(len(self.text.encode()))
        if "\0" in self.text:
            raise InputError("the source holds a NUL character, so it is not text")
        if self.language is Language.JAVASCRIPT and self.protocol is not Protocol.NATIVE:
            raise InputError("a JavaScript bot uses the native protocol", "javascript_native")

    @property
    def code(self) -> str:
        """The text as it is compiled, however it was saved."""
        code = self.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return _INPUT_PATH.sub('"input.txt"', code) if self.protocol is Protocol.KOB else code


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_SOURCE_KB * 1024:
        raise InputError(f"a bot's source may be {MAX_SOURCE_KB} KB", "too_large", kb=MAX_SOURCE_KB)


def decode(content: bytes) -> str:
    check_size(len(content))
    match = from_bytes(content, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=9).best()
    if match is None:
        raise InputError("the source is not text in UTF-8 or GBK; save it as UTF-8")
    return str(match)


def read_source(path: Path, protocol: Protocol) -> Source:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SOURCE_KB * 1024 + 1)
        return Source(language_of(path), protocol, decode(content))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def language_of(path: Path) -> Language:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a bot's file name ends in one of {', '.join(SUFFIXES)}")
    return SUFFIXES[path.suffix.lower()]


def recognise(text: str) -> tuple[Language | None, Protocol | None]:
    """What a program looks like it was written in, and for."""
    # Squeezed, or a file of blank lines would make the patterns take quadratic time.
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text.removeprefix("\ufeff"))
    return _first_match(_LANGUAGE_SIGNS, text), _first_match(_PROTOCOL_SIGNS, text)


def _first_match(signs: dict[Kind, str], text: str) -> Kind | None:
    return next((kind for kind, sign in signs.items() if re.search(sign, text, re.MULTILINE)), None)
