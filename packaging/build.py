"""Builds the double-click app in dist/. It needs only Python, pip and a C compiler."""

import os
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "build" / "bundle-venv"
PYTHON = TOOLS / ("Scripts" if os.name == "nt" else "bin") / "python"


def run(*arguments: str) -> None:
    # PYTHONPATH could put the uncompiled source ahead of the installed package.
    settings = os.environ | {"GMDESK_COMPILE": "require", "PYTHONPATH": ""}
    subprocess.run([PYTHON, "-P", "-m", *arguments], cwd=ROOT, env=settings, check=True)


venv.create(TOOLS, clear=True, with_pip=True, symlinks=os.name != "nt")
run("pip", "install", "--quiet", ".[bundle]")
run("PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", "packaging/gmdesk.spec")
files = [path for path in (ROOT / "dist" / "gmdesk").rglob("*") if not path.is_dir()]
print(f"Built dist/gmdesk: {sum(path.lstat().st_size for path in files) / 1e6:.0f} MB")
