# PyInstaller's recipe, which build.py runs. It bundles the Warptable that is installed.

import sys
from importlib.metadata import entry_points, files, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from licences import gather

# Games and their commands are found by their entry points, so no import leads to them.
entries = [*entry_points(group="warptable.games"), *entry_points(group="warptable.commands")]
packages = sorted({entry.module.partition(".")[0] for entry in entries})
data = [each for name in {entry.dist.name for entry in entries} for each in copy_metadata(name)]
for package in (*packages, "confusable_homoglyphs", "chardet"):
    data += collect_data_files(package)
data += copy_metadata("litestar")

modules = []
for package in (*packages, "chardet", "openskill", "rich_click"):
    modules += collect_submodules(package)
# openskill is compiled into a library with a hash for a name, which no Python file imports.
modules += [file.name.partition(".")[0] for file in files("openskill") if "__mypyc." in file.name]

found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=data,
    hiddenimports=modules,
    excludes=[
        "readline",  # It is under the GPL, and gives only the arrow keys in `warptable play`.
        # Libraries mention these, and Warptable never asks for them.
        *("tkinter", "setuptools", "pkg_resources", "faker", "polyfactory", "pytest"),
        "distributed",
    ],
)

# The one left out is pip's note of the folder that it installed from.
binaries = found.binaries
data = [entry for entry in found.datas if Path(entry[0]).name != "direct_url.json"]
gather(
    [
        source
        for _, source, kind in (*found.scripts, *found.pure, *binaries)
        if kind != "SYMLINK"
    ],
    Path(DISTPATH, "licences"),
)

program = EXE(
    PYZ(found.pure),
    found.scripts,
    [("u", None, "OPTION")],  # anyio's workers never flush what they write.
    exclude_binaries=True,
    name="warptable",
    upx=False,
    # One program serves a terminal and a double click. Windows hides the console of the second.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, data, upx=False, name="warptable")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Warptable.app",
        version=version("warptable"),
        info_plist={"LSUIElement": True},  # It has no window, so its icon would bounce for ever.
    )
