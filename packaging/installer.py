"""Packs the app that build.py made as this system's download, in dist/release/.

Windows gets an installer, which needs NSIS. macOS gets a disk image, and Linux an archive.
"""

import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"
RELEASE = DIST / "release"
VERSION = runpy.run_path(str(HERE.parent / "gmdesk" / "__init__.py"))["VERSION"]


def windows_installer() -> None:
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    output = RELEASE / f"gmdesk-{VERSION}-windows-setup.exe"
    values = [f"-DAPP={DIST / 'gmdesk'}", f"-DOUTPUT={output}", f"-DVERSION={VERSION}"]
    subprocess.run([makensis, "-V2", *values, HERE / "windows-installer.nsi"], check=True)


def disk_image() -> None:
    """The app beside a link to Applications, to drag it onto."""
    output = RELEASE / f"gmdesk-{VERSION}-macos-{platform.machine()}.dmg"
    with TemporaryDirectory() as folder:
        # ditto keeps the app's links and its ad hoc signature.
        subprocess.run(["ditto", DIST / "gmdesk.app", Path(folder, "gmdesk.app")], check=True)
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-volname", "gmdesk", "-srcfolder", folder, "-format", "ULFO", "-ov"]
        subprocess.run(["hdiutil", "create", *options, output], check=True)


def archive() -> None:
    name = RELEASE / f"gmdesk-{VERSION}-linux-{platform.machine()}"
    shutil.make_archive(str(name), "gztar", DIST, "gmdesk")


if __name__ == "__main__":
    RELEASE.mkdir(exist_ok=True)
    {"win32": windows_installer, "darwin": disk_image, "linux": archive}[sys.platform]()
