"""From the frozen folder to the one file that is handed out."""

import os
import platform
import subprocess
import tarfile
from pathlib import Path, PureWindowsPath

from core import __version__
from installer import identity
from installer.environments import tool

SCRIPT = Path(__file__).resolve().parent / "setup.nsi"


def linux_archive(folder: Path, output: Path) -> Path:
    target = output / f"{identity.PRODUCT}-{__version__}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(target, "w:xz", preset=1) as archive:
        archive.add(folder, folder.name, filter=_without_owner)
    return target


def windows_installer(folder: Path, work: Path, output: Path) -> Path:
    target = output / f"{identity.PRODUCT}-{__version__}-setup.exe"
    listing, picture = work / "files.nsh", work / "side.bmp"
    identity.write_side_picture(picture)
    listing.write_text(file_macros(folder), encoding="utf-8-sig")
    shared = ("PRODUCT", "COMMAND", "WINDOWED", "NOTICES")
    names = {name: getattr(identity, name) for name in shared} | {
        "VERSION": __version__,
        "VERSION_NUMBERS": ".".join(map(str, identity.version_numbers())),
        "ICON": work / identity.ICON,
        "SIDE_PICTURE": picture,
        "FILE_LIST": listing,
        "KILOBYTES": size_of(folder) // 1024,
        "OUTPUT": target,
    }
    options = [f"-D{name}={value}" for name, value in names.items()]
    variables = dict(os.environ)
    if os.name != "nt":
        # 64-bit Wine cannot run a 32-bit installer, the only kind that NSIS for Windows makes.
        options.append("-XTarget amd64-unicode")
        variables["LC_ALL"] = "C.UTF-8"
    makensis = tool("makensis", os.path.expandvars(r"%ProgramFiles(x86)%\NSIS"))
    command = [makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, str(SCRIPT)]
    subprocess.run(command, env=variables, check=True)
    return target


def file_macros(folder: Path) -> str:
    """NSIS commands that install each file, and that remove exactly those."""
    install, remove = [], []
    for parent, _, names in os.walk(folder, topdown=False):
        inside = PureWindowsPath(Path(parent).relative_to(folder)).parts
        place = "\\".join(["$INSTDIR", *(part.replace("$", "$$") for part in inside)])
        install.append(f'SetOutPath "{place}"')
        for name in sorted(names):
            install.append(f'File "{Path(parent, name)}"')
            remove.append(f'Delete "{place}\\{name.replace("$", "$$")}"')
        if inside:
            remove.append(f'RMDir "{place}"')
    lines = ["!macro InstallFiles", *install, "!macroend", "!macro RemoveFiles", *remove]
    return "\n".join([*lines, "!macroend", ""])


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry
