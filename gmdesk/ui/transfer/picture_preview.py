"""What the import's dialog makes of a map or a picture: how it reads it, and what it shows."""

from pathlib import Path

from gmdesk.core.blocks import Block, Markdown, Text, Title
from gmdesk.core.pictures import SUFFIXES
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Note
from gmdesk.core.text.markup import only_picture_in, picture_mark
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.names import PaneKey


def usual_kind(desk: Desk, source: Path | str) -> str:
    """What a source is read as until the GM says. A picture on the Maps pane is a map."""
    is_picture = isinstance(source, Path) and source.suffix.lower() in SUFFIXES
    return Kind.MAP if is_picture and desk.showing() == PaneKey.MAPS else ""


def picture_preview(record: Record) -> list[Block]:
    """The card of a map or of a picture handout. Any other record has none."""
    if isinstance(record, Map):
        counts = {"Walls": record.walls, "Doors": record.doors, "Pins": record.pins}
        facts = [f"{what}: {len(things):,}" for what, things in counts.items() if things]
        shown = [Markdown(picture_mark(record.picture))] if record.picture else []
        return [
            Title(record.name, f"A map of {record.grid} squares"),
            Text(" · ".join(facts)),
            *shown,
        ]
    if isinstance(record, Note) and only_picture_in(record.text):
        hint = Text("To play on it as a map, choose “Read as maps” below.", small=True)
        return [Title(record.name, "A handout"), hint, Markdown(record.text)]
    return []
