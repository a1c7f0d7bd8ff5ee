"""Where compiled kernels are kept. Finding out does not load Numba."""

import hashlib
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_COMPILED_FROM = ("compiled.py", "games/**/*.py", "ai/**/*.py", "envs/**/*.py")


@cache
def folder() -> Path:
    """Not beside the source, where Numba would put it: an installation may be read-only.

    It is named for all the source that kernels draw on, because Numba misses a change to a
    function or a constant in another file.
    """
    package = Path(__file__).parent
    digest = hashlib.sha256(bytes(package))
    for path in sorted(path for pattern in _COMPILED_FROM for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    return user_cache_path("snakeyard", appauthor=False) / "numba" / digest.hexdigest()[:16]
