"""Gathers the licences of whatever PyInstaller has bundled."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

A_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
A_LIBRARY = re.compile(r"\.(so(\.\d+)*|dll|dylib)$", re.IGNORECASE)


class Package(NamedTuple):
    name: str
    files: set[Path]
    licences: list[Path]


def gather(sources: Iterable[str], folder: Path) -> None:
    """Give each package that a source came from a folder, and stop at a library of no package."""
    bundled = {Path(source).resolve() for source in sources}
    unclaimed = set(bundled)
    for finder in (_from_pip, _from_conda, _from_python, _from_debian):
        for package in finder(unclaimed):
            if package.files & unclaimed:
                unclaimed -= package.files
                _copy(package, folder / package.name)
    if strays := sorted(str(path) for path in unclaimed if A_LIBRARY.search(path.name)):
        sys.exit(f"No licence was found for {', '.join(strays)}. See docs/app.md.")


def _copy(package: Package, folder: Path) -> None:
    if not package.licences:
        sys.exit(f"No licence was found for {package.name}. See docs/app.md.")
    folder.mkdir(parents=True, exist_ok=True)
    for number, licence in enumerate(package.licences, start=1):
        name = f"{number}-{licence.name}" if (folder / licence.name).exists() else licence.name
        shutil.copyfile(licence, folder / name)


def _from_pip(_: set[Path]) -> Iterator[Package]:
    for each in distributions():
        files = {Path(str(file.locate())).resolve() for file in each.files or ()}
        about = sorted(path for path in files if ".dist-info" in str(path))
        texts = [path for path in about if A_LICENCE.search(f"{path.parent.name}/{path.name}")]
        # A wheel with no such file names its licence in its metadata.
        texts = texts or [path for path in about if path.name == "METADATA"]
        yield Package(f"{each.name}-{each.version}", files, texts)


def _from_conda(_: set[Path]) -> Iterator[Package]:
    prefix = Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        about = json.loads(record.read_bytes())
        info = Path(about["extracted_package_dir"], "info")
        texts = sorted(path for path in info.glob("licenses/**/*") if path.is_file())
        files = {(prefix / file).resolve() for file in about["files"]}
        yield Package(f"{about['name']}-{about['version']}", files, texts or [info / "about.json"])


def _from_python(wanted: set[Path]) -> Iterator[Package]:
    """Its licence also covers the libraries that python.org's installers bring."""
    prefix, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    home = library if prefix == Path("/usr") else prefix
    texts = [*prefix.glob("LICENSE*.txt"), *library.glob("LICENSE.txt")]
    files = {path for path in wanted if path.is_relative_to(home)}
    yield Package(f"python-{sys.version.split()[0]}", files, texts)


def _from_debian(wanted: set[Path]) -> Iterator[Package]:
    if not shutil.which("dpkg-query"):
        return
    for path in [path for path in wanted if A_LIBRARY.search(path.name)]:
        # Debian lists some of /usr/lib under /lib.
        search = ["dpkg-query", "--search", f"*{str(path).removeprefix('/usr')}"]
        if owner := subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]:
            terms = Path("/usr/share/doc", owner, "copyright")
            cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms.read_text("utf-8"))
            yield Package(owner, {path}, [terms, *filter(Path.exists, map(Path, sorted({*cited})))])
