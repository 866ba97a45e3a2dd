"""An entry of another game, scaled to the campaign's, with its original text kept on it."""

from dataclasses import dataclass

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.notation.foreign import Foreign
from gmdesk.core.records.base import Entry
from gmdesk.core.records.fields import with_values
from gmdesk.exchange.parsed import ParsedEntry
from gmdesk.exchange.scales import Scale

NO_ATTACK = "No attack was found, so it has the weakest"


@dataclass(frozen=True)
class Original:
    name: str
    stats: Foreign
    game: str  # the title of the one that it was written for
    text: str
    notes: str = ""
    tags: tuple[str, ...] = ()
    variant: str = ""
    doubts: tuple[str, ...] = ()
    scale: Scale | None = None


def converted(game: AnyGame, original: Original, where: str) -> ParsedEntry:
    scale = game.reading.conversions.get(type(original.stats))
    if scale is None:
        raise UserError(f"{game.title} has no way to take this in from {original.game}.")
    if not original.name:
        raise UserError("It has no name.")
    words = {
        "name": original.name,
        "notes": original.notes,
        "tags": original.tags,
        "source": original.text[: limits.TEXT_LENGTH],
    }
    entry = with_values(scale(original.stats), words)
    return ParsedEntry(
        entry,
        where,
        converted_from=original.game,
        variant=original.variant or original.game,
        doubts=original.doubts,
        scale=original.scale,
        fields=_fields_given(game, entry),
    )


def _fields_given(game: AnyGame, entry: Entry) -> set[str]:
    """The fields that a conversion speaks for: the required ones, and any that it set."""
    blank = type(entry)()
    needed = (column for column in game.reading.layout(entry.kind).columns if column.required)
    return {key for column in needed for key in (column.key, *column.also)} | {
        key for key in entry.__struct_fields__ if getattr(entry, key) != getattr(blank, key)
    }
