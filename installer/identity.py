"""The names, icon and version information that the built program goes by."""

import re
import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from core import __version__
from resources import RESOURCES

PRODUCT = "StudentLens"
COMMAND = "studentlens"
WINDOWED = "studentlens-window"
# Not PyInstaller's usual `_internal`, which another program in the same folder may use too.
RUNTIME = "studentlens-runtime"
NOTICES = "studentlens-notices.txt"
ICON = "studentlens.ico"
ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def write_icon(target: Path) -> None:
    """Qt writes only one size to an .ico file, so the directory of sizes is packed here."""
    directory, images = struct.pack("<3H", 0, 1, len(ICON_SIZES)), b""
    for size in ICON_SIZES:
        png = QBuffer()
        QImageWriter(png, b"png").write(_logo(size))
        start = 6 + 16 * len(ICON_SIZES) + len(images)
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, png.size(), start)
        images += png.data().data()
    target.write_bytes(directory + images)


def write_side_picture(target: Path) -> None:
    """For the installer's first and last pages, at twice their size so that it scales well."""
    logo, picture = _logo(256), QImage(328, 628, QImage.Format.Format_RGB32)
    picture.fill(logo.pixelColor(128, 4))
    with QPainter(picture) as painter:
        painter.drawImage(36, 110, logo)
    picture.save(str(target))


def _logo(size: int) -> QImage:
    drawing = QImageReader(str(RESOURCES / "icons" / "studentlens.svg"))
    drawing.setScaledSize(QSize(size, size))
    if (logo := drawing.read()).isNull():
        raise RuntimeError(f"The icon could not be drawn: {drawing.errorString()}")
    return logo


def version_numbers() -> tuple[int, ...]:
    """The four numbers that Windows wants."""
    return (*map(int, re.findall(r"\d+", __version__)), 0, 0, 0)[:4]


def version_information(file_name: str) -> str:
    """What Explorer and Task Manager show for a program, in PyInstaller's notation."""
    texts = {
        "FileDescription": "学情镜 StudentLens",
        "FileVersion": __version__,
        "OriginalFilename": file_name,
        "ProductName": PRODUCT,
        "ProductVersion": __version__,
    }
    strings = ", ".join(f"StringStruct({name!r}, {text!r})" for name, text in texts.items())
    return f"""VSVersionInfo(
        ffi=FixedFileInfo(filevers={version_numbers()}, prodvers={version_numbers()}),
        kids=[
            StringFileInfo([StringTable("040904B0", [{strings}])]),
            VarFileInfo([VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )"""
