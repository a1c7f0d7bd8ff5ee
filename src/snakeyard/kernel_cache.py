"""Where compiled kernels are kept. Finding out does not load Numba."""

import functools
from pathlib import Path

from snakeyard import cache

_COMPILED_FROM = ("compiled.py", "games/**/*.py", "ai/**/*.py", "envs/**/*.py")


@functools.cache
def folder() -> Path:
    """Not beside the source, where Numba would put it: an installation may be read-only.

    It is named for all the source that kernels draw on, because Numba misses a change to a
    function or a constant in another file. Asking for it counts as using it.
    """
    package = Path(__file__).parent
    sources = sorted(path for pattern in _COMPILED_FROM for path in package.glob(pattern))
    kernels = cache.entry("numba", bytes(package) + b"".join(map(Path.read_bytes, sources)))
    cache.note_use(kernels)
    return kernels
