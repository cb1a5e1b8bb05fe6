"""Where a project lies, and whether that folder takes its content off this computer."""

import os
import re
from contextlib import suppress
from pathlib import Path

from core.base.messages import Message

_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
# The names that sync programs give their folders. One that the user has renamed is not recognised.
_SYNCED_NAME = re.compile(
    r"(OneDrive|Dropbox|Google ?Drive|iCloud ?Drive|Nextcloud|ownCloud|Seafile|SynologyDrive"
    r"|Nutstore|BaiduSyncdisk|WPS ?Drive|WPS Cloud)(\W.*)?|My Drive|我的云端硬盘|WPS ?[云网]盘"
    r"|(我的)?坚果云|百度网盘同步空间|微云同步(助手|盘)",
    re.IGNORECASE,
)
_MOUNTS = Path("/proc/self/mounts")
_NETWORK_SYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "fuse.sshfs", "fuse.gvfsd-fuse", "fuse.rclone"}


def default_folder() -> Path:
    """Not under Documents or the desktop, which Windows often syncs to OneDrive."""
    return Path.home() / "StudentLens"


def sharing_notice(path: Path) -> Message | None:
    """A warning if the file lies in a synced or a network folder."""
    # On Windows this also turns a mapped drive into its network name.
    place = Path(os.path.realpath(path))
    roots = {Path(root) for name in _ONEDRIVE_VARIABLES if (root := os.environ.get(name))}
    for folder in place.parents:
        if folder in roots or _SYNCED_NAME.fullmatch(folder.name):
            return Message(
                "The project lies in the synced folder “{folder}”, so it may be copied to the "
                "cloud.",
                folder=folder.name,
            )
    if place.drive.startswith("\\\\") or _file_system(place) in _NETWORK_SYSTEMS:
        return Message("The project lies in a network folder, where others may reach it.")
    return None


def _file_system(place: Path) -> str:
    systems = {}
    with suppress(OSError):
        for line in _MOUNTS.read_text("utf-8", "replace").splitlines():
            _, mounted_at, system, *_ = line.split(" ")
            systems[Path(mounted_at.replace("\\040", " "))] = system
    return next((systems[folder] for folder in place.parents if folder in systems), "")
