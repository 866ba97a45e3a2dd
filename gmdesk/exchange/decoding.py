"""A file's bytes as text, and saying which code page that took."""

import codecs

from gmdesk.core.errors import UserError
from gmdesk.core.text.wording import listed
from gmdesk.exchange.parsed import MOST_BYTES, ParsedFile, shortened

CODE_PAGES = {
    "cp1252": "Western",
    "mac-roman": "Mac Roman",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_MOST_SHOWN = 4


class EncodingNeededError(UserError):
    """The bytes do not look like text, though they can be read as that if the GM says how."""


def decoded(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the code page that it was read in, which is empty for Unicode."""
    import chardet

    known = (*_UNICODE, *CODE_PAGES)
    name = (
        encoding
        or chardet.detect(
            content, max_bytes=MOST_BYTES, include_encodings=known, compat_names=False
        )["encoding"]
    )
    if not name:
        raise EncodingNeededError(
            "It does not look like text or a spreadsheet: it has control characters in it."
        )
    try:
        text = content.decode(name)
    except LookupError:
        raise UserError(f"“{name}” is not a text encoding.") from None
    except UnicodeError as error:
        raise UserError(f"Its text is damaged, or is not {name}; save it as UTF-8.") from error
    name = codecs.lookup(name).name
    return text, "" if name.startswith("utf") or content.isascii() else name


def code_page_taken(parsed: ParsedFile) -> str:
    """A sentence that names a file's code page, with words whose letters depend on it."""
    if not parsed.code_page:
        return ""
    names = [found.record.name for found in parsed.found if not found.record.name.isascii()]
    shown = list(dict.fromkeys(names or parsed.accented_words))[:_MOST_SHOWN]
    title = CODE_PAGES.get(parsed.code_page)
    page = f"{title} ({parsed.code_page})" if title else parsed.code_page
    examples = listed(f"“{shortened(each)}”" for each in shown)
    return f"It is not Unicode, and was read as {page}" + (f": {examples}." if shown else ".")
