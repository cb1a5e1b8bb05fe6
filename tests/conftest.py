import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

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
