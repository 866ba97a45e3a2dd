"""Standard output and standard error, for every command."""

import os
import sys

from gmdesk.core.errors import UserError


def write(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it fails again at exit
        if not isinstance(error, BrokenPipeError):  # as when only the head is wanted
            raise UserError(f"The output could not be written: {error.strerror}.") from error


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines).encode(sys.stdout.encoding, "replace"))


def warn(*lines: str) -> None:
    sys.stderr.write("".join(f"gmdesk: {line}\n" for line in lines))
