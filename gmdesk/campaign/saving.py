"""Saving something made from a campaign, such as a PDF, an export or a recap."""

import os
import shutil
from pathlib import Path

from gmdesk.campaign.campaign import SUFFIX
from gmdesk.core.errors import UserError
from gmdesk.store.loading import MAGIC
from gmdesk.store.places import staged

_PDF = b"%PDF"


def save_file(path: Path, content: bytes) -> None:
    """All of it or none, and never over a campaign. A PDF replaces only a PDF."""
    if os.path.islink(path):  # noqa: PTH114 - Path.is_symlink raises in a folder that is closed
        path = Path(os.path.realpath(path))
    if path.suffix.lower() == SUFFIX:
        raise UserError(f"{path} is a campaign's name; choose another.")
    with staged(path, content) as part:
        try:
            if path.exists():
                _check_replaceable(path, content)
                shutil.copymode(path, part)
            part.replace(path)
        except PermissionError:
            raise UserError(
                f"{path} is open in another program, or read-only; close it or choose another name."
            ) from None


def _check_replaceable(path: Path, content: bytes) -> None:
    if not path.is_file():
        raise UserError(f"{path} is not a file that can be replaced; choose another name.")
    with path.open("r+b") as old:
        start = old.read(len(MAGIC))
    if start == MAGIC:
        raise UserError(f"{path} is a campaign or another database; choose another name.")
    if start and content.startswith(_PDF) and not start.startswith(_PDF):
        raise UserError(f"{path} is not a PDF, so it was left alone; choose another name.")
