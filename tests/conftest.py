import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FEW_ROUNDS = "PRAGMA cipher_default_kdf_iter = 100"

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Compiled kernels outlive a test run; settings and logs stay away from the developer's own.
os.environ.setdefault("STUDENTLENS_HOME", str(ROOT / "build" / "test-home"))


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets that may lie beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        reason = "the public data sets in ../shared are absent"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def _term(tmp_path_factory):
    from tests.college import finish_term

    return finish_term(tmp_path_factory.mktemp("term"))


@pytest.fixture
def finished_term(_term, tmp_path):
    """A project of the small college in `tests/college.py`, after an inference run."""
    return Path(shutil.copy(_term, tmp_path))


@pytest.fixture(scope="session")
def _planted(tmp_path_factory):
    from tests.planted import plant

    return plant(tmp_path_factory.mktemp("planted"))


@pytest.fixture
def planted_project(_planted, tmp_path):
    """The project of `tests/planted.py`, with marked values in every part."""
    return Path(shutil.copy(_planted, tmp_path))


@pytest.fixture
def quick_keys():
    """SQLCipher otherwise spends a quarter of a second on each opening of a locked project."""
    import sqlcipher3

    with closing(sqlcipher3.connect(":memory:")) as connection:
        (usual,) = connection.execute("PRAGMA cipher_default_kdf_iter").fetchone()
        connection.execute(FEW_ROUNDS)
        yield
        connection.execute(f"PRAGMA cipher_default_kdf_iter = {usual}")


def pytest_addoption(parser):
    parser.addoption("--monkey-steps", type=int, default=150, help="random steps in the window")
    parser.addoption("--monkey-seed", type=int, default=1)
    parser.addoption("--kills", type=int, default=4, help="kills while a password is being set")
