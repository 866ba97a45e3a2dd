"""The one place where labelled fields become an entry of the campaign's game."""

from functools import cache

from msgspec.structs import astuple

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame
from gmdesk.core.notation.cells import plain
from gmdesk.core.notation.reading import Cells
from gmdesk.core.records.base import Entry
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.foreign import hazards, labels
from gmdesk.exchange.foreign.attacks import features_of
from gmdesk.exchange.foreign.labels import FEATURES, NAME, NOTES, TAGS, UNLABELLED, Fields
from gmdesk.exchange.foreign.monsters import read_monster
from gmdesk.exchange.foreign.original import Original
from gmdesk.exchange.naming import tidied
from gmdesk.exchange.parsed import ParsedEntry, Problem, shortened
from gmdesk.exchange.scales import Scale

_WORDS = (NAME, TAGS, NOTES, FEATURES)
_SOFT_HYPHEN = "\u00ad"
_LONGEST_WORDS = 50_000  # characters of an entry's description, or of its features


def attempt(
    game: AnyGame, fields: Fields, where: str, scale: Scale | None, source: str = ""
) -> ParsedEntry | Problem:
    """The entry that these fields give, or why they give none, for the GM to mend."""

    def read(cells: Cells) -> ParsedEntry:
        return converted(game, dict(cells), where, scale, source)

    try:
        return read(fields)
    except UserError as error:
        return Problem(where, shortened(fields.get(NAME, "")), str(error), fields, read)


def converted(
    game: AnyGame,
    fields: Fields,
    where: str,
    scale: Scale | None,
    source: str = "",
    kind: Kind | None = None,
) -> ParsedEntry:
    """The entry that these fields give. `source` is their text, if they came from one."""
    stats = {}
    for label, text in fields.items():
        longest = _LONGEST_WORDS if label in _WORDS else limits.LINE_LENGTH
        if len(text) > longest:
            raise UserError(f"{label} is longer than {longest:,} characters.")
        stats[label] = plain(text).replace(_SOFT_HYPHEN, "").strip()
    match kind or labels.kind_of(fields):
        case Kind.TRAP:
            original = hazards.read_trap(stats)
        case Kind.POISON:
            original = hazards.read_poison(stats)
        case _:
            original = read_monster(stats, None if scale is Scale.OWN else scale)
    return scaled(game, original, fields, where, source or labels.as_text(fields))


def scaled(
    game: AnyGame, original: Original, fields: Fields, where: str, source: str
) -> ParsedEntry:
    """The original on this game's scale, with whatever was not converted in its notes."""
    scale = game.reading.conversions.get(type(original.stats))
    if scale is None:
        raise UserError(f"{game.title} has no way to take this in from {original.game}.")
    name = tidied(fields.get(NAME, "").strip())
    if not name:
        raise UserError("It has no name.")
    notes, unconverted = _left_over(original, fields)
    tags = [*original.tags, *(tag.strip() for tag in fields.get(TAGS, "").split(","))]
    words = {
        "name": name,
        "notes": notes[: limits.TEXT_LENGTH],
        "tags": list(dict.fromkeys(filter(None, tags))),
        "source": source[: limits.TEXT_LENGTH],
    }
    entry = with_values(scale(original.stats), words)
    return ParsedEntry(
        entry,
        where,
        converted_from=original.game,
        variant=original.variant or original.game,
        doubts=original.doubts,
        scale=original.scale,
        unconverted=unconverted,
        fields=_fields_given(game, entry),
    )


def _left_over(original: Original, fields: Fields) -> tuple[str, list[str]]:
    """The notes, and the names of the stats and features in them that were not converted."""
    stats = {
        label: text
        for label, text in fields.items()
        if text and label not in _WORDS and label not in original.used
    }
    features = features_of(fields)
    paragraphs = [
        fields.get(NOTES, "").replace("\n", "\n\n"),
        original.notes,
        "; ".join(text if key == UNLABELLED else f"{key}: {text}" for key, text in stats.items()),
        *(f"{name}. {text}" if name else text for name, text in features),
    ]
    names = [name for name, _ in features if name and name not in original.used]
    return "\n\n".join(filter(None, paragraphs)), [*names, *stats]


def _fields_given(game: AnyGame, entry: Entry) -> set[str]:
    """The fields that a conversion speaks for: the required ones, and any that it set."""
    needed, blank = _needed_and_blank(game, entry.kind)
    values = zip(entry.__struct_fields__, astuple(entry), blank, strict=True)
    return needed | {key for key, value, default in values if value != default}


@cache
def _needed_and_blank(game: AnyGame, kind: Kind) -> tuple[set[str], tuple[object, ...]]:
    needed = (column for column in game.reading.layout(kind).columns if column.required)
    keys = {key for column in needed for key in (column.key, *column.also)}
    return keys, astuple(game.catalogs[kind].type())
