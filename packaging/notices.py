"""The licences of everything that the app carries, as one text."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from importlib.resources import files
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|ofl|credit", re.IGNORECASE)
_QT = """\
Qt and Qt for Python are copyright The Qt Company Ltd and other contributors, and are used
under the GNU Lesser General Public License, version 3. Their libraries are separate files in
this app, which you may replace. Their source is at https://code.qt.io, and the notices of the
code that Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""


def notices(binaries: Iterable[str]) -> str:
    """`binaries` are the paths that the app's libraries were copied from."""
    lgpl = sorted(Path(__file__).with_name("licences").iterdir(), reverse=True)
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    resources = Path(str(files("gmdesk_resources")))
    sections = {
        f"Python {platform.python_version()}": _texts(home / "LICENSE.txt" for home in homes),
        "Qt": f"{_QT}\n\n{_texts(lgpl)}",
        **dict(sorted(_package_notice(each) for each in _required_by("gmdesk"))),
        **{
            path.relative_to(resources).as_posix(): _texts([path])
            for path in sorted(resources.rglob("*"))
            if _LICENCE_FILE.search(path.relative_to(resources).as_posix()) and path.is_file()
        },
        **dict(_debian_notices(binaries)),
    }
    return "".join(f"{'=' * 80}\n{title}\n\n{text}\n\n" for title, text in sections.items())


def _required_by(name: str) -> list[Distribution]:
    found: dict[str, Distribution] = {}
    waiting = [distribution(name)]
    while waiting:
        for needed in map(Requirement, waiting.pop().requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                package = distribution(needed.name)
                if found.setdefault(package.name, package) is package:
                    waiting.append(package)
    return list(found.values())


def _package_notice(package: Distribution) -> tuple[str, str]:
    named = [each for each in package.files or () if _LICENCE_FILE.search(str(each))]
    text = _texts(Path(each.locate()) for each in named if each.suffix not in (".py", ".pyc"))
    stated = package.metadata.get("License-Expression") or package.metadata.get("License", "")
    return f"{package.name} {package.version}", text or stated


def _debian_notices(binaries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """For the system's libraries, where the app is built on Debian or one of its kin."""
    if not shutil.which("dpkg-query"):
        return
    names = [f"*/{Path(each).name}" for each in binaries if each.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    for package in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
        if text := _texts([Path("/usr/share/doc", package, "copyright")]):
            yield package, text


def _texts(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace") for path in paths if path.is_file())
