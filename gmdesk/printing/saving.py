"""Putting a PDF on disk: all of it or none, and never over a file of another kind."""

import os
import shutil
from pathlib import Path

from gmdesk.core.errors import UserError
from gmdesk.store.places import staged

_SIGNATURE = b"%PDF"


def save_pdf(path: Path, pdf: bytes) -> None:
    if os.path.islink(path):  # noqa: PTH114 - Path.is_symlink raises in a folder that is closed
        path = Path(os.path.realpath(path))
    with staged(path, pdf) as part:
        if path.exists():
            _check_replaceable(path)
            shutil.copymode(path, part)
        try:
            part.replace(path)
        except PermissionError:
            raise _in_use(path) from None


def _check_replaceable(path: Path) -> None:
    if not path.is_file():
        raise UserError(f"{path} is not a file that can be replaced; choose another name.")
    try:
        with path.open("r+b") as old:
            start = old.read(len(_SIGNATURE))
    except PermissionError:
        raise _in_use(path) from None
    if start not in (b"", _SIGNATURE):
        raise UserError(f"{path} is not a PDF, so it was left alone; choose another name.")


def _in_use(path: Path) -> UserError:
    return UserError(
        f"{path} is open in another program, or read-only; close it or choose another name."
    )
