"""A build ships the kernels that the self-test compiles, so the self-test must reach them all."""

from typing import Any

from core.base import compiled
from ui.self_test.libraries import load_engine, require


def every_kernel() -> list[Any]:
    return list({found: None for module in load_engine() for found in _kernels(vars(module))})


def check_kernels() -> None:
    kernels = every_kernel()
    reached = [kernel for kernel in kernels if kernel.signatures]
    # One that is read from the cache holds the code of those that it calls.
    for caller in reached:
        reached += [called for called in _called_by(caller.py_func) if called not in reached]
    missed = [kernel for kernel in kernels if kernel not in reached]
    require(not missed, f"some step to use {names_of(missed)}")
    if compiled.SHIPPED.exists():
        late = [kernel for kernel in kernels if kernel.stats.cache_misses]
        require(not late, f"the program to come with {names_of(late)} compiled")


def names_of(kernels: list[Any]) -> str:
    return ", ".join(f"{kernel.__module__}.{kernel.__name__}" for kernel in kernels)


def _called_by(function: Any) -> list[Any]:
    """By its own name, or as an attribute of a module."""
    names = function.__code__.co_names
    named = {name: function.__globals__.get(name) for name in names}
    spaces = [named, *(getattr(value, "__dict__", {}) for value in named.values())]
    return [found for space in spaces for found in _kernels({n: space.get(n) for n in names})]


def _kernels(space: dict[str, Any]) -> list[Any]:
    return [value for value in space.values() if isinstance(value, compiled.Kernel)]
