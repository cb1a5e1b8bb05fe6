"""Build the Windows installer or the Linux archive into dist/. See docs/installer.md."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from core.base.compiled import cache_files
from installer import identity, notices, packing
from installer.dev import ROOT
from installer.environments import Native, Wine
from ui.self_test.kernels import every_kernel, names_of

SPEC = ROOT / "installer" / "studentlens.spec"
THIS_SYSTEM = {"win32": "windows", "linux": "linux"}.get(sys.platform)


def freeze(environment: Native, work: Path) -> Path:
    identity.write_icon(work / identity.ICON)
    places: list[str | Path] = ["--workpath", work / "pyinstaller", "--distpath", work]
    environment.run(environment.python, "-m", "PyInstaller", "--noconfirm", *places, SPEC)
    return work / identity.PRODUCT


def test_and_keep_kernels(environment: Native, program: Path, home: Path) -> None:
    """A build that fails its self-test stops here. `home` keeps kernels for the next build."""
    screen = "windows" if THIS_SYSTEM == "windows" else "offscreen"
    environment.run(program, "self-test", STUDENTLENS_HOME=home, QT_QPA_PLATFORM=screen)
    ship_kernels(home / "kernels", program.parent / identity.RUNTIME / "kernels")


def ship_kernels(cache: Path, shipped: Path) -> None:
    """A kernel that the cache lacks would keep its first user waiting, so it stops the build."""
    kernels = every_kernel()
    for file in (file for kernel in kernels for file in cache_files(kernel, cache)):
        (shipped / file.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, shipped / file.parent.name)
    if missing := [kernel for kernel in kernels if not cache_files(kernel, shipped)]:
        sys.exit(f"The self-test did not compile {names_of(missing)}.")
    print(f"All {len(kernels)} kernels are shipped compiled.", flush=True)


def write_notices(environment: Native, folder: Path) -> None:
    found = [
        *notices.of_python(environment.base),
        *notices.of_distributions(environment.site),
        *notices.of_system_libraries(folder / identity.RUNTIME),
    ]
    (folder / identity.NOTICES).write_text(notices.notices_text(found), encoding="utf-8-sig")


def build(system: str) -> Path:
    work, output = ROOT / "build" / system, ROOT / "dist"
    environment = Native(work) if system == THIS_SYSTEM else Wine(work)
    environment.prepare()
    folder = freeze(environment, work)
    write_notices(environment, folder)
    program = folder / f"{identity.COMMAND}{environment.python.suffix}"
    test_and_keep_kernels(environment, program, work / "home")
    output.mkdir(exist_ok=True)
    print(f"Packing {packing.size_of(folder) / 1e6:.0f} MB.", flush=True)
    if system == "windows":
        return packing.windows_installer(folder, work, output)
    return packing.linux_archive(folder, output)


def main() -> None:
    if not THIS_SYSTEM:
        sys.exit("The build runs on Windows or Linux.")
    parser = argparse.ArgumentParser(prog="dev.py build", description=__doc__)
    systems = sorted({THIS_SYSTEM, "windows"})
    parser.add_argument("system", nargs="?", choices=systems, default=THIS_SYSTEM)
    try:
        made = build(parser.parse_args().system)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{Path(error.cmd[0]).name} failed; its message is above.")
    print(f"{made.relative_to(ROOT)}: {made.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
