"""The records that a text's [[links]] name."""

import re

from gmdesk.core.library import Library
from gmdesk.core.names import fold
from gmdesk.core.records import Kind, Record

LINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")


def linked(library: Library, text: str) -> list[Record]:
    names = {fold(name) for name in LINK.findall(text)}
    kinds = (Kind.NOTE, Kind.ENCOUNTER, *library.game.catalogs) if names else ()
    return [
        each
        for kind in kinds
        for each in library.records(kind).values()
        if fold(each.name) in names
    ]
