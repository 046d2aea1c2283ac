"""Builds the download for this system into dist/. Run it where `.[app]` is installed."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
WORK = HERE.parent / "build" / f"app-{SYSTEM}"


def freeze(into: Path) -> None:
    folders = ["--distpath", str(into), "--workpath", str(WORK / "cache")]
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    subprocess.run([*pyinstaller, *folders, str(HERE / "warptable.spec")], check=True)


def arrange(frozen: Path, folder: Path) -> None:
    if SYSTEM == "macos":
        folder.mkdir()
        (frozen / "Warptable.app").rename(folder / "Warptable.app")
    else:
        (frozen / "warptable").rename(folder)
    (frozen / "licences").rename(folder / "licences")
    shutil.copyfile(HERE / "README.txt", folder / "README.txt")


def pack(folder: Path, into: Path) -> str:
    """A zip would lose the symbolic links and permissions that Linux and macOS need."""
    name = f"warptable-{version('warptable')}-{SYSTEM}-{platform.machine().lower()}"
    form = "zip" if SYSTEM == "windows" else "gztar"
    return shutil.make_archive(str(into / name), form, folder.parent, folder.name)


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    freeze(WORK / "frozen")
    arrange(WORK / "frozen", WORK / "Warptable")
    print(f"Built {pack(WORK / 'Warptable', HERE.parent / 'dist')}")


if __name__ == "__main__":
    main()
