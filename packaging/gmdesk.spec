# The PyInstaller recipe for Linux, Windows and macOS. Run it through build.py.

import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtGui import QImageReader

HERE = Path(SPECPATH)
sys.path.append(SPECPATH)
from notices import notices

LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))
ICON_SVG = files("gmdesk_resources") / "icons" / "gmdesk.svg"
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtTest"),
    *("PySide6.QtDBus", "_pydecimal"),
    *("mypy", "numpy", "pydantic.mypy", "pydantic.v1", "setuptools", "sqlalchemy.testing"),
    *(f"sqlalchemy.dialects.{each}" for each in ("mssql", "mysql", "oracle", "postgresql")),
    *("pydoc_data", "tkinter", "readline", "curses", "doctest", "pdb", "unittest", "xmlrpc"),
    "charset_normalizer",  # reportlab wants it only to embed a file of XMP metadata
    *("PIL.ImageTk", "PIL.ImageQt", "PIL._avif"),
    *("PIL._imagingft", "PIL._imagingtk", "PIL._imagingmath"),
    *("ssl", "_ssl", "_hashlib"),  # there is no network, and hashlib has digests of its own
]
# Qt plugins for embedded screens, OpenGL, GTK, the network and picture formats, with what they pull in.
# Pillow reads the pictures that come in. A campaign keeps only PNG and JPEG, which Qt draws.
UNUSED_QT = re.compile(
    r"Qt6?(OpenGL|WaylandEgl|Qml|Quick|Network|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw|/translations/"
    r"|/plugins/(egldeviceintegrations|xcbglintegrations|wayland-graphics|generic|tls|network)"
    r"|q(eglfs|wayland-egl|linuxfb|minimal|vkkhrdisplay|vnc|gtk3|virtualkeyboard)"
    r"|/imageformats/(?!(lib)?q(svg|jpeg))|lib(ivi|fullscreen|qt)-shell"
)


def needed(analysis):
    """The binaries, without the system libraries that only a dropped plugin wanted."""
    kept = [entry for entry in analysis.binaries if not UNUSED_QT.search(Path(entry[0]).as_posix())]
    if not LINUX:
        return kept
    own = [entry for entry in kept if Path(entry[0]).parent.name or "python" in entry[0]]
    # A computer with a printer has the CUPS libraries itself.
    users = [source for name, source, _ in own if "cups" not in name]
    wanted = {Path(name).name for source in users for name, _ in get_imports(source)}
    return [entry for entry in kept if entry in own or entry[0] in wanted]


def icon_picture():
    """PyInstaller makes each platform's icon from it."""
    reader = QImageReader(str(ICON_SVG))
    reader.setScaledSize(reader.size() * (512 / reader.size().width()))
    path = str(Path(workpath, "gmdesk.png"))
    if not reader.read().save(path):
        raise SystemExit(f"{ICON_SVG} could not be drawn: {reader.errorString()}")
    return path


analysis = Analysis(
    [shutil.copy(files("gmdesk") / "__main__.py", Path(workpath, "launch.py"))],
    datas=[*collect_data_files("gmdesk_resources"), *collect_data_files("budoux")],
    # PyInstaller cannot see what compiled modules import.
    hiddenimports=[*collect_submodules("gmdesk"), "gmdesk_resources", "mypy_extensions"],
    excludes=UNUSED_MODULES,
)
binaries = needed(analysis)
present = {Path(name).name for name, _, _ in binaries}
datas = [
    (name, source, kind)
    for name, source, kind in analysis.datas
    if not UNUSED_QT.search(Path(name).as_posix())
    and not (LINUX and kind == "SYMLINK" and Path(source).name not in present)
]
notices_file = Path(workpath, "THIRD-PARTY-NOTICES.txt")
notices_file.write_text(notices([source for _, source, _ in binaries]), encoding="utf-8")
if MACOS:
    datas.append((notices_file.name, str(notices_file), "DATA"))

icon = icon_picture()
archive = PYZ(analysis.pure)
# A windowed Windows program has no standard output, so the commands get a program of their own.
consoles = {"gmdesk": False, "gmdesk-cli": True} if WINDOWS else {"gmdesk": False}
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if LINUX else icon,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="gmdesk", upx=False)

app = Path(DISTPATH, "gmdesk")
shutil.copy(notices_file, app)
if LINUX:
    shutil.copytree(HERE / "linux", app, dirs_exist_ok=True)
    shutil.copy(ICON_SVG, app)
    # These carry debugging data. Stripping everything can break a library that a wheel has patched.
    # Pillow's is one of those, so .ci/use-commands has the app read each sort of picture.
    packages = ("**/lib-dynload", "bidi", "clevercsv", "msgspec", "uharfbuzz", "yaml")
    packages += ("chardet", "gmdesk", "pypdfium2_raw", "rapidfuzz", "regex", "sqlalchemy")
    patterns = ["libpython*", "*__mypyc*.so", "PIL/_imaging.*.so"]
    patterns += [f"{each}/**/*.so" for each in packages]
    found = [path for pattern in patterns for path in app.glob(f"_internal/{pattern}")]
    subprocess.run(["strip", "--strip-unneeded", *found], check=True)
if WINDOWS:
    shutil.copytree(HERE / "windows", app, dirs_exist_ok=True)
if MACOS:
    campaign_type = "app.gmdesk.campaign"
    qt_wheel = distribution("PySide6-Essentials").read_text("WHEEL")
    oldest_macos = ".".join(re.search(r"macosx_(\d+)_(\d+)", qt_wheel).groups())
    BUNDLE(
        folder,
        name="gmdesk.app",
        icon=icon,
        bundle_identifier="app.gmdesk",
        version=version("gmdesk"),
        info_plist={
            "LSMinimumSystemVersion": oldest_macos,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "gmdesk campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign_type,
                    "UTTypeDescription": "gmdesk campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["gmdesk"]},
                }
            ],
        },
    )
