"""Names for files."""

import re

_UNFIT = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
# Windows keeps these names for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]|conin\$|conout\$)(?= *(\.|$))", re.I)


def file_stem(name: str) -> str:
    """A name made fit for a file on every system."""
    stem = " ".join(_UNFIT.sub(" ", name).split())[:60].strip(" .") or "Untitled"
    if device := _DEVICE.match(stem):
        return f"{device[0]}_{stem[device.end() :]}"
    return stem
