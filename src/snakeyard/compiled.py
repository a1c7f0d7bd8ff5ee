"""Compiling hot loops with Numba. Importing this is slow, so only what needs a kernel does it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def _fingerprint() -> str:
    """Of every file with a kernel: Numba misses a change to a function that another file calls."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    kernels = b"".join(source for source in sources if b"snakeyard.compiled" in source)
    return hashlib.sha256(kernels).hexdigest()[:16]


# Not beside the source, where Numba would put it: an installation may be read-only.
_CACHE = user_cache_path("snakeyard", appauthor=False) / "numba" / _fingerprint()
numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compiled on first use, cached on disk, and run without the GIL."""
    return cast("Function", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A small kernel that is copied into each kernel that calls it."""
    return cast("Function", numba.njit(inline="always", error_model="numpy")(function))


def lean(function: Function) -> Function:
    """A kernel that creates and returns no array, and so need not count references to any.

    Counting is an atomic operation for each array of a tuple, on each call that passes it on.
    """
    options: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy", "_nrt": False}
    return cast("Function", numba.njit(**options)(function))
