"""The benchmarks are too slow to run here, but must not go stale when the product is renamed."""

import ast
from importlib import import_module

import pytest

from tests.conftest import ROOT

BENCHMARKS = sorted((ROOT / "tests" / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("benchmark_file", BENCHMARKS, ids=lambda path: path.stem)
def test_a_benchmark_imports_only_names_that_exist(benchmark_file):
    missing = [
        f"{node.module}.{alias.name}"
        for node in ast.walk(ast.parse(benchmark_file.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("core", "ui"))
        for alias in node.names
        if not hasattr(import_module(node.module), alias.name)
    ]
    assert not missing
