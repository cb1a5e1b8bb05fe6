"""Run a development task in `.venv`, which is made and filled on first use.

python installer/dev.py run [ARGUMENT...]    the program
python installer/dev.py test [ARGUMENT...]   pytest
python installer/dev.py lint                 ruff, the order of the packages, and mypy
python installer/dev.py translate            refresh and compile the translations
python installer/dev.py screenshots          retake the user guide's screenshots
python installer/dev.py bench [ARGUMENT...]  the benchmarks
python installer/dev.py build [ARGUMENT...]  the installer
"""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

TASKS = {
    "run": [[str(ROOT / "main.py")]],
    "test": [["-m", "pytest", "-n", "2", "--dist", "worksteal"]],
    "lint": [
        ["-m", "ruff", "check"],
        ["-m", "ruff", "format", "--check"],
        ["-c", "from importlinter.cli import lint_imports_command as run; run(['--no-logo'])"],
        ["-m", "mypy"],
    ],
    "translate": [["-m", "installer.translations"]],
    "screenshots": [["-m", "installer.screenshots"]],
    "bench": [["-m", "tests.benchmarks"]],
    "build": [["-m", "installer.build"]],
}


def fill_environment() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = project["dependencies"] + project["optional-dependencies"]["dev"]
    installed = VENV / "pins.txt"
    if installed.exists() and installed.read_text(encoding="utf-8").split("\n") == pins:
        return
    print("Installing the dependencies into .venv. This takes a few minutes.", file=sys.stderr)
    if not installed.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *pins], stdout=sys.stderr):
        sys.exit("pip could not install the dependencies; its message is above.")
    installed.write_text("\n".join(pins), encoding="utf-8")


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        sys.exit(__doc__)
    fill_environment()
    # The program's file arguments are relative to where the user stands.
    folder = None if task == "run" else ROOT
    for command in TASKS[task]:
        if status := subprocess.call([PYTHON, *command, *arguments], cwd=folder):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
