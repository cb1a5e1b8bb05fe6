import subprocess
import sys

from tests.conftest import ROOT


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*{{name.split('.')[0] for name in sys.modules}})"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return set(run.stdout.split())


def test_the_engine_never_imports_the_interface():
    loaded = loaded_by(
        "import core, pkgutil\n"
        "for module in pkgutil.walk_packages(core.__path__, 'core.'): __import__(module.name)"
    )
    assert "torch" in loaded
    assert not loaded & {"PySide6", "pyqtgraph", "ui"}


def test_the_window_opens_without_the_heavy_libraries(tmp_path):
    loaded = loaded_by(
        "from ui.application import *\n"
        "application = start_application()\n"
        f"window = MainWindow(Preferences(Path({str(tmp_path / 'p.ini')!r})))\n"
        "window.show()"
    )
    assert "PySide6" in loaded
    assert not loaded & {"torch", "numba", "scipy", "openpyxl"}


def test_the_command_line_is_parsed_without_the_heavy_libraries():
    loaded = loaded_by("from ui.cli import build_parser\nbuild_parser()")
    assert not loaded & {"torch", "numba", "scipy", "openpyxl", "PySide6"}
