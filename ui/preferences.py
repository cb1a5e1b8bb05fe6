"""What the program remembers about this user between runs. It holds no student data."""

from pathlib import Path

from PySide6.QtCore import QSettings

from core.base.files import user_folder
from core.storage.places import default_folder
from ui.language import system_language

RECENT_PROJECTS = 8


class Preferences:
    def __init__(self, file: Path | None = None) -> None:
        path = file or user_folder() / "preferences.ini"
        self._settings = QSettings(str(path), QSettings.Format.IniFormat)

    def get(self, name: str, default: str = "") -> str:
        return str(self._settings.value(name, default))

    def set(self, name: str, value: str) -> None:
        self._settings.setValue(name, value)

    @property
    def language(self) -> str:
        return self.get("language", system_language())

    @property
    def author(self) -> str:
        """Who decides things. Until they give a name, it is their account's."""
        return self.get("author") or Path.home().name

    @property
    def projects_folder(self) -> Path:
        """Where a project goes when the user has not chosen a place."""
        return Path(self.get("projects_folder") or default_folder())

    @property
    def recent_projects(self) -> list[Path]:
        return [Path(line) for line in self.get("recent_projects").splitlines()]

    def remember_project(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_projects])
        self.set("recent_projects", "\n".join(map(str, list(paths)[:RECENT_PROJECTS])))
