"""Kernels that allocate nothing, and so need not count references to their arrays."""

from core.base.compiled import Function, kernel


def loop(function: Function) -> Function:
    compiled = kernel(function)
    # Counting costs more than the work itself where tuples of arrays are passed in inner loops.
    options = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": True}
    compiled.targetoptions.update(options)  # type: ignore[attr-defined]
    return compiled
