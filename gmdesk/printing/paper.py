"""Paper sizes, and which one is usual here."""

import locale
import os
import re

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}  # in points
_LETTER = re.compile(
    r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|United States|Canada|Mexico)\b"
)


def usual_paper(system_locale: str = "") -> str:
    """The paper of the locale's country. Windows and macOS name it outside the environment."""
    names = (*map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG")), system_locale)
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if _LETTER.search(name) else "a4"
