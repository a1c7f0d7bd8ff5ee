"""Where compiled kernels are kept. Finding out does not load Numba."""

import hashlib
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_IMPORT = b"from snakeyard" + b".compiled import"


@cache
def folder() -> Path:
    """Not beside the source, where Numba would put it: an installation may be read-only.

    It is named for every file with a kernel, because Numba misses a change to a function that
    another file calls.
    """
    package = Path(__file__).parent
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    kernels = b"".join(source for source in sources if _IMPORT in source)
    digest = hashlib.sha256(bytes(package) + kernels).hexdigest()[:16]
    return user_cache_path("snakeyard", appauthor=False) / "numba" / digest
