"""The one way to compile a kernel: without the GIL, and cached in a writable folder."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from core.files import user_folder

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(user_folder() / "kernels")


def kernel(function: Function) -> Function:
    return numba.njit(nogil=True, cache=True)(function)
