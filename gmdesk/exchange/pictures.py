"""Reads a picture file, as a handout or as a map."""

from gmdesk.campaign.maps.fitting import proposed_grid
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.pictures import SUFFIXES, Use
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Note
from gmdesk.core.text.markup import picture_mark
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile
from gmdesk.exchange.source import Reader, Source

_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF")
# These are refused as pictures of the wrong format, and not as text that makes no sense.
_OTHER_SUFFIXES = (".avif", ".bmp", ".heic", ".psd", ".svg", ".tif", ".tiff")


def is_picture(source: Source) -> bool:
    has_suffix = source.suffix in (*SUFFIXES, *_OTHER_SUFFIXES)
    return not source.is_folder and (has_suffix or source.start.startswith(_STARTS))


def _read_handout(source: Source, parsed: ParsedFile) -> None:
    name = source.title[: limits.NAME_LENGTH]
    text = picture_mark(source.campaign.pictures.add(source.content, Use.TEXT))
    parsed.items.append(ParsedEntry(Note(name=name, topic="handout", text=text), "the picture"))


def _read_map(source: Source, parsed: ParsedFile) -> None:
    from gmdesk.core.picture_files import fitted, size_of  # which loads Pillow

    if not is_picture(source):
        raise UserError("It is not a picture, a Universal VTT file or a dungeon of Watabou's.")
    content = fitted(source.content, Use.MAP)
    grid = proposed_grid(source.title, size_of(content))
    name, picture = source.title[: limits.NAME_LENGTH], source.campaign.pictures.keep(content)
    map_ = Map(name=name, width=grid.width, height=grid.height, picture=picture)
    parsed.items.append(ParsedEntry(map_, "the picture"))
    parsed.remarks.append(
        f"It is taken to be {grid} squares. You can fit the grid in the Maps pane."
    )


PICTURE_HANDOUT = Reader(Kind.NOTE, _read_handout, is_picture)
PICTURE_MAP = Reader(Kind.MAP, _read_map, is_picture)
