"""One kind of entry to and from the cells of a row."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from gmdesk.campaign.prep.usage import BOOKKEEPING
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.notation import cells as cell_values
from gmdesk.core.notation.cells import bare, is_free_text, is_nothing
from gmdesk.core.notation.reading import DOUBT, Cells, SheetColumn, Values
from gmdesk.core.records.base import Creature, Entry
from gmdesk.core.records.fields import checked, field_type, value_at
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.references import id_fields
from gmdesk.exchange.naming import tidied
from gmdesk.exchange.typed_specials import with_specials_as_saved

NAME = SheetColumn("Name", "name", required=True)
MORE = "More"  # the label of the column that holds, as JSON, whatever the others cannot say
NOT_EXPORTED = (*BOOKKEEPING, "imported_as")
SHARED_FIELDS = frozenset(Creature.__struct_fields__)
PC_FIELDS = ("player", "concept", "absent", "retired", "dead", "printed")
_NO_COLUMN = (*NOT_EXPORTED, "source", "printed", "portrait")
_SPELLINGS = {"notes": "Note, Description, Comment, Comments", "tags": "Tag, Habitat, Habitats"}
_ALSO_CALLED = {
    Kind.CHARACTER: ("pc", "pcs", "hero", "heroes"),
    Kind.MONSTER: ("creature", "creatures", "enemy", "enemies", "foe", "foes"),
}
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MOST_REMEMBERED = 2_000


def kind_words(game: AnyGame, kind: Kind) -> set[str]:
    """What a header, a title or a file's name may call this kind of entry."""
    catalog = game.catalogs[kind]
    singular = bare(catalog.singular)
    plural = singular[:-1] + "ies" if singular.endswith("y") else singular + "s"
    others = _ALSO_CALLED.get(kind, ())
    return {kind.value, kind.plural, singular, plural, bare(catalog.plural), *others}


def _columns(entry_type: type[Entry], declared: tuple[SheetColumn, ...]) -> list[SheetColumn]:
    """The game's columns, then one for each simple field that they leave out."""
    covered = {column.key for column in (NAME, *declared)}
    covered |= {*_NO_COLUMN, *(() if entry_type.kind is Kind.CHARACTER else PC_FIELDS)}
    rest = [
        SheetColumn(
            key.replace("_", " ").capitalize(),
            key,
            _SPELLINGS.get(key, ""),
            in_template=key == "notes" or not (declared or key in SHARED_FIELDS),
        )
        for key in sorted(entry_type.__struct_fields__, key=lambda key: key in SHARED_FIELDS)
        if key not in covered and cell_values.fits_a_cell(field_type(entry_type, key))
    ]
    return [NAME, *declared, *rest]


class Rows:
    def __init__(self, campaign: CampaignView, kind: Kind) -> None:
        self.campaign, self.kind = campaign, kind
        game = campaign.game
        entry_type: type[Entry] = game.catalogs[kind].type
        self.type = entry_type
        self.layout = game.reading.layout(kind)
        self.columns = {each.label: each for each in _columns(self.type, self.layout.columns)}
        self.words = kind_words(game, kind)
        self.links = id_fields(game, kind)
        self.blank = self.type()
        self.spellings = dict(self._spellings())
        self._shapes = {
            each.key: field_type(entry_type, each.key) for each in self.columns.values()
        }
        self.lists = {each.label for each in self.columns.values() if self._shapes[each.key].many}
        self._needed = [each for each in self.columns.values() if each.required or each.absent]
        self._remembered: dict[tuple[str, str], Values] = {}

    def _spellings(self) -> Iterator[tuple[str, str]]:
        """Of two columns with one spelling, the later pair here wins."""
        for word in self.words:
            yield from ((word, NAME.label), (f"{word}name", NAME.label))
        for column in reversed(self.columns.values()):
            for spelling in (column.key, *filter(None, column.spellings.split(","))):
                yield bare(spelling), column.label
        yield from ((bare(label), label) for label in (*self.columns, MORE))

    def label_for(self, header: str) -> str | None:
        """The column that a header means. "AC (total)" is AC, and "Power 2" is more Powers."""
        word = bare(_ASIDE.sub("", header))
        numbered = self.spellings.get(word.rstrip("0123456789"))
        label = self.spellings.get(bare(header)) or self.spellings.get(word)
        return label or (numbered if numbered in self.lists else None)

    def missing(self, labels: Mapping[str, Any]) -> list[str]:
        return [each.label for each in self._needed if not each.absent and each.label not in labels]

    # Reading.

    def entry(self, cells: Cells, doubts: list[str] | None = None) -> Any:
        body = self._more(cells.get(MORE, ""))
        # A cell that was edited since the export overrides what More says of its field.
        exported = checked(body, self.type) if body else None
        absent = {each.label: each.absent for each in self._needed if each.label not in cells}
        for label, typed in (*cells.items(), *absent.items()):
            column = self.columns.get(label)
            if column is None:
                continue
            text = typed.strip()
            if exported is not None and column.key.partition(".")[0] in body:
                if label in absent or self.cell(exported, column).strip() == text:
                    continue
                _put(body, {key: self._default(key) for key in (column.key, *column.also)})
            _put(body, self.values(column, text))
            if (doubt := body.pop(DOUBT, "")) and doubts is not None:
                doubts.append(doubt)
        return checked(body, self.type)

    def fields_in_more(self, cells: Cells) -> list[str]:
        """The fields that a row gives whole, in its More column."""
        return list(self._more(cells.get(MORE, "")))

    def values(self, column: SheetColumn, text: str) -> Values:
        values = self._remembered.get((column.label, text))
        if values is None:
            values = self._read(column, text)
            if column is not NAME and len(self._remembered) < _MOST_REMEMBERED:
                self._remembered[column.label, text] = values
        return values

    def _read(self, column: SheetColumn, text: str) -> Values:
        shape = self._shapes[column.key]
        if column is NAME:
            text = tidied(text)
        is_prose = is_free_text(shape) and column.key not in self.links
        is_empty = not text if is_prose else not text or is_nothing(text)
        if is_empty and column.required:
            raise UserError(f"It has no {'name' if column is NAME else column.label}.")
        if text and column.read is not None:
            return column.read("none" if is_empty else text, self.campaign)
        if is_empty and bare(text) not in getattr(shape.type, "values", ()):
            return {}
        return {column.key: cell_values.read_cell(column.label, text, shape)} if text else {}

    def _default(self, key: str) -> Any:
        return msgspec.to_builtins(value_at(self.blank, key))

    def _more(self, text: str) -> Values:
        if not text.strip():
            return {}
        try:
            body = with_specials_as_saved(msgspec.json.decode(text, type=Values))
        except (msgspec.DecodeError, RecursionError):
            raise cell_values.unreadable(MORE, text, "the JSON that gmdesk wrote there") from None
        fields = {key: value for key, value in body.items() if key not in NOT_EXPORTED}
        return self.campaign.game.upgraded(self.kind, fields)  # a row does not say its format

    # Writing.

    def cell(self, entry: Entry, column: SheetColumn) -> str:
        if column.write is not None:
            return column.write(entry)
        return cell_values.cell_text(value_at(entry, column.key))

    def with_names(self, entry: Entry) -> Entry:
        """Linked entries by name, since their ids mean nothing in another campaign."""
        names = {
            key: linked.name
            for key, kind in self.links.items()
            if (linked := self.campaign.records(kind).get(getattr(entry, key))) is not None
        }
        return msgspec.structs.replace(entry, **names) if names else entry


def _put(body: Values, values: Values) -> None:
    for key, value in values.items():
        if "." not in key:
            body[key] = value
            continue
        *path, last = key.split(".")
        place = body
        for name in path:
            place[name] = dict(place.get(name) or {})
            place = place[name]
        place[last] = value
