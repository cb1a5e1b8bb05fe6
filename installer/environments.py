"""The Python that freezes the program. It holds only the pins, and is kept for reuse."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distributions
from pathlib import Path

from installer.dev import ROOT

WINDOWS_PYTHON = "3.11"


def pins() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"] + project["optional-dependencies"]["build"]


def tool(name: str, search: str | None = None) -> str:
    found = shutil.which(name) or shutil.which(name, path=search)
    return found or sys.exit(f"The build needs {name}. docs/installer.md says how to get it.")


class Native:
    """A virtual environment for the system that the build runs on."""

    def __init__(self, work: Path) -> None:
        self.home = work / "environment"
        self.python = self.home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.site = Path(sysconfig.get_path("platlib", "venv", {"platbase": str(self.home)}))
        self.base = Path(sys.base_prefix)

    def prepare(self) -> None:
        installed, wanted = self.home / "pins.txt", "\n".join(pins())
        if not installed.exists() or installed.read_text(encoding="utf-8") != wanted:
            shutil.rmtree(self.home, ignore_errors=True)
            self.home.mkdir(parents=True)
            self._fill()
            installed.write_text(wanted, encoding="utf-8")

    def run(self, program: Path, *arguments: str | Path, **variables: str | Path) -> None:
        settings = {name: str(value) for name, value in variables.items()}
        subprocess.run([program, *arguments], env=os.environ | settings, check=True)

    def _fill(self) -> None:
        venv.create(self.home, with_pip=True, symlinks=os.name != "nt")
        self.run(self.python, "-m", "pip", "install", "--quiet", "--no-compile", *pins())


class Wine(Native):
    """A Windows Python under Wine. What Wine lacks goes into its prefix, never into the program."""

    def __init__(self, work: Path) -> None:
        super().__init__(work)
        self.prefix = self.home / "wine"
        self.base = self.home / "python"
        self.python, self.site = self.base / "python.exe", self.base / "Lib" / "site-packages"

    def run(self, program: Path, *arguments: str | Path, **variables: str | Path) -> None:
        # Wine hides QT_ variables from its programs unless they are spelt WINEQT_.
        settings = {
            f"WINE{name}" if name.startswith("QT_") else name: _on_drive(value)
            for name, value in variables.items()
        }
        if program == self.python:
            settings["WINEPATH"] = _on_drive(self.base / "Library" / "bin")
        self._wine(str(program), *map(_on_drive, arguments), **settings)

    def _wine(self, *command: str, **variables: str) -> None:
        settings = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # With its debugger, Wine reports a crash as a success.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
            "LC_ALL": "C.UTF-8",
            # torch's OpenMP asks for processor details that Wine does not give.
            "KMP_AFFINITY": "disabled",
        }
        # Python under Wine starts only when its streams are pipes.
        with subprocess.Popen(
            [tool("wine"), *command],
            env=os.environ | settings | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for line in process.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)

    def _fill(self) -> None:
        create = [tool("micromamba"), "create", "--quiet", "--yes", "--platform", "win-64"]
        wanted = ["--channel", "conda-forge", f"python={WINDOWS_PYTHON}"]
        subprocess.run([*create, "--prefix", str(self.base), *wanted], check=True)
        # It holds only pip, laid out for Linux, and Wine would take it for `Lib`.
        shutil.rmtree(self.base / "lib", ignore_errors=True)
        _install_windows_wheels(self.site)
        self._wine("wineboot", "--init")
        self._wine("winecfg", "-v", "win10")
        system = self.prefix / "drive_c" / "windows" / "system32"
        # The self-test writes Chinese into a PDF. Without a screen, Qt passes over a .ttc name.
        font = subprocess.check_output(
            [tool("fc-match"), "-f", "%{file}", ":lang=zh-cn"], text=True
        )
        shutil.copy(font, system.parent / "Fonts" / "chinese.ttf")
        # numpy calls functions that Wine's own C runtime lacks.
        shutil.copy(self.base / "ucrtbase.dll", system)
        # python-calamine takes its random numbers from a library that Wine 8 lacks.
        exports = self.home / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = [tool("x86_64-w64-mingw32-ld"), "--shared", "-e", "0", str(exports)]
        subprocess.run([*link, "-o", str(system / "bcryptprimitives.dll")], check=True)


def _install_windows_wheels(site: Path) -> None:
    """pip judges markers by this system, so torch's needs and Windows' own are named outright."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--upgrade"]
    pip += ["--platform", "win_amd64", "--python-version", WINDOWS_PYTHON, "--only-binary", ":all:"]
    pip += ["--no-warn-conflicts", "--target", str(site)]
    torch = next(pin for pin in pins() if pin.startswith("torch=="))
    subprocess.run([*pip, "--no-deps", torch], check=True)
    (installed,) = distributions(name="torch", path=[str(site)])
    needs = [need for need in installed.requires or [] if ";" not in need]
    others = [pin for pin in pins() if pin != torch]
    subprocess.run([*pip, *others, *needs, "pefile", "pywin32-ctypes"], check=True)


def _on_drive(value: str | Path) -> str:
    return "Z:" + str(value).replace("/", "\\") if isinstance(value, Path) else value
