"""Standard output and standard error, for every command."""

import errno
import os
import sys
from pathlib import Path

from gmdesk.core.errors import UserError


def stand_in_for_missing_streams() -> None:
    """Let output go nowhere in a windowed Windows program, which has no streams at all."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def write(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it fails again at exit
        # The reader left early, as when only the head is wanted. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise UserError(f"The output could not be written: {error.strerror}.") from error


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace"))


def warn(*lines: str) -> None:
    sys.stderr.write("".join(f"gmdesk: {line}\n" for line in lines))
