"""Compiling hot loops with Numba. Importing this is slow, so only what needs a kernel does it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from snakeyard import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])


numba.config.CACHE_DIR = str(kernel_cache.folder())  # type: ignore[attr-defined]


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
