"""Kernels that only borrow their arrays."""

from typing import cast

import numba

from snakeyard.compiled import Function


def borrowing_kernel(function: Function) -> Function:
    """A kernel that counts no references, and so may neither make an array nor return one.

    Numba would count every array of every tuple that it passes on, even in the innermost loop,
    and that takes longer than the search itself.
    """
    options = {"cache": True, "nogil": True, "error_model": "numpy", "_nrt": False}
    return cast("Function", numba.njit(**options)(function))  # type: ignore[call-overload]
