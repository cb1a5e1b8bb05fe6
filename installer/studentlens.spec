# PyInstaller's recipe: one folder, shared by the console command and the windowed program.
# installer/build.py runs it, having first put the icon in the work folder.
import sys
from functools import cache
from pathlib import Path

from PyInstaller.depend import bindepend
from PyInstaller.utils.hooks import copy_metadata

root, work = Path(SPECPATH).parent, Path(DISTPATH)
sys.path.insert(0, str(root))

from installer import contents, identity

# Qt's hooks read the same large libraries again for each plug-in, which takes minutes on Windows.
read_imports = cache(bindepend.get_imports)
bindepend.get_imports = lambda file, search_paths=None: set(
    read_imports(str(file), tuple(search_paths or ()))
)
if sys.platform == "win32":
    # pefile collects garbage after each library. PyInstaller stops that, but only after the hooks.
    bindepend._no_op_pefile_gc()

whole_binaries, whole_files = contents.whole_packages(work / "bytecode")
analysis = Analysis(
    [str(root / "main.py")],
    binaries=whole_binaries,
    # rdflib reads its own metadata. The hooks bring its parsers, and chardet's and lark's data.
    datas=[*contents.resource_files(), *copy_metadata("rdflib")],
    hiddenimports=contents.hidden_imports(),
    excludes=contents.EXCLUDED_MODULES,
    # Cached kernels are told apart by their source.
    module_collection_mode={"core": "pyz+py"},
)
archive = PYZ(analysis.pure)


def program(name, console):
    on_windows = {}
    if sys.platform == "win32":
        details = work / f"{name}-version.txt"
        details.write_text(identity.version_information(f"{name}.exe"), encoding="utf-8")
        on_windows = {"icon": str(work / identity.ICON), "version": str(details)}
    return EXE(
        archive,
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        contents_directory=identity.RUNTIME,
        upx=False,
        **on_windows,
    )


programs = [program(identity.COMMAND, console=True)]
if sys.platform == "win32":
    programs.append(program(identity.WINDOWED, console=False))
found = [entry for entry in analysis.binaries + analysis.datas if contents.is_needed(entry[0])]
COLLECT(*programs, found, whole_files, name=identity.PRODUCT, upx=False)
