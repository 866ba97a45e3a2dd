"""gmdesk's own JSON, a list of entries or a whole campaign; and other tools' lists of objects."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from gmdesk.campaign.upgrade import upgraded
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.notation.reading import Values
from gmdesk.core.pictures import pictures_in, pictures_in_json
from gmdesk.core.records.base import Entry, PlayState, Record, Settings
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind, Trait, kinds_with
from gmdesk.core.text.wording import listed
from gmdesk.exchange.embedded_pictures import PICTURES, embedded
from gmdesk.exchange.foreign import labels
from gmdesk.exchange.foreign.conversion import attempt
from gmdesk.exchange.foreign.formats import TOO_DEEP
from gmdesk.exchange.foreign.objects import fields_of_object
from gmdesk.exchange.foreign.signs import is_foreign
from gmdesk.exchange.jobs import OPENING, Job, Progress
from gmdesk.exchange.json_forms import JSON_FORMS, JsonForm
from gmdesk.exchange.parsed import (
    MOST_ENTRIES,
    SHEET_KINDS,
    TOO_MANY,
    KindNeededError,
    ParsedEntry,
    ParsedFile,
    Problem,
    shortened,
)
from gmdesk.exchange.rows import SHARED_FIELDS, Rows
from gmdesk.exchange.scales import Scale
from gmdesk.exchange.typed_specials import with_specials_as_saved

FORMAT = 2
_FIRST_FORMAT = 1  # whose lists of entries do not name it
STATE = kinds_with(Trait.STATE)
HISTORY = kinds_with(Trait.HISTORY)
_LISTS = {kind: kind.plural for kind in Kind if kind not in STATE}
_NOT_SAVED = ("kind", "game", "format", "totals", PICTURES)
_LARGEST_ORDER = 2**53
_DEEPEST = 8  # wrappers around a list of entries
_Object = tuple[Any, labels.Fields | None]  # as given, and its fields if it is another game's

# Writing.


def record_list(campaign: CampaignView, records: Iterable[Record]) -> bytes:
    """Records as a list, any part of which can be imported: each says its kind, game and format."""
    writer, game = _Writer(campaign), campaign.game.key
    objects = [
        {"name": record.name, "kind": record.kind.value, "game": game, "format": FORMAT}
        | writer.listed(record)
        | embedded(campaign.pictures, pictures_in(record))
        for record in records
    ]
    return _readable(objects) + b"\n"


def whole_document(campaign: CampaignView, own: bool = False) -> bytes:
    """The whole campaign as JSON.

    A line of history takes one line of the document, since there may be very many.
    """
    writer, settings = _Writer(campaign), campaign.settings
    parts = {
        "name": _readable(settings.name),
        "gmdesk": _readable(FORMAT),
        "game": _readable(settings.game),
        "options": _readable(settings.options),
        "present": _readable({"clock": campaign.play_state.clock} | _fields(campaign.play_state)),
    }
    for kind in (kind for kind in _LISTS if kind in campaign.game.record_types):
        records = campaign.records(kind).values()
        bodies = [
            writer.body(record)
            for record in records
            if not (own and isinstance(record, Entry) and record.built_in)
        ]
        if kind in HISTORY and bodies:
            parts[_LISTS[kind]] = b"[\n  %s\n]" % b",\n  ".join(map(msgspec.json.encode, bodies))
        else:
            parts[_LISTS[kind]] = _readable(bodies)
    if used := embedded(campaign.pictures, pictures_in_json(b"".join(parts.values()))):
        parts[PICTURES] = _readable(used[PICTURES])
    members = b",\n".join(b'"%s": %s' % (key.encode(), part) for key, part in parts.items())
    return b"{\n  %s\n}\n" % members.replace(b"\n", b"\n  ")


def _readable(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))


def _fields(record: Record) -> Values:
    body: Values = msgspec.to_builtins(record)
    return body


class _Writer:
    def __init__(self, campaign: CampaignView) -> None:
        self.rows = {kind: Rows(campaign, kind) for kind in campaign.game.catalogs}
        self._rules = campaign.rules

    def listed(self, record: Record) -> Values:
        """A record as it stands in a list, without what ties it to this campaign."""
        if isinstance(record, Entry):
            named = self.rows[record.kind].with_names(record)
            return self.body(named, leave_out=("id", "order", "imported_as"))
        fields = msgspec.structs.asdict(record)
        del fields["id"], fields["order"]
        return fields | JSON_FORMS.get(record.kind, JsonForm()).to_json(record)

    def body(self, record: Record, leave_out: tuple[str, ...] = ()) -> Values:
        """A record's JSON.

        An entry has all of its game's fields, and those of the shared ones that are set.
        """
        body = {"name": record.name}
        rows = self.rows.get(record.kind)
        if rows is None:
            return body | _fields(record)
        whole: Values = {
            key: value
            for key, value in msgspec.structs.asdict(record).items()
            if key not in leave_out
            and (key not in SHARED_FIELDS or value != getattr(rows.blank, key))
        }
        return body | whole | rows.layout.to_json(record, self._rules)


# Reading.


class Documents:
    def __init__(
        self,
        campaign: CampaignView,
        games: Mapping[str, AnyGame],
        parsed: ParsedFile,
        kind: Kind | None,
        scale: Scale | None,
    ) -> None:
        self._scale = scale
        self._game, self._games, self._parsed, self._kind = campaign.game, games, parsed, kind
        self._types = self._game.record_types
        self._rows = {kind: Rows(campaign, kind) for kind in self._game.catalogs}
        self._kinds = {word: kind for kind, rows in self._rows.items() for word in rows.words}
        self._kinds |= {kind.value: kind for kind in kinds_with(Trait.FILE)}
        self._own_keys = {
            kind: {*self._types[kind].__struct_fields__, *_NOT_SAVED}
            for kind in SHEET_KINDS
            if kind in self._rows
        }

    def read(self, text: str) -> Job[None]:
        try:
            data = msgspec.json.decode(text)
        except msgspec.DecodeError as error:
            raise UserError(
                f"It is not whole JSON, so it is damaged or cut short ({error})."
            ) from error
        except RecursionError:
            raise UserError(TOO_DEEP) from None
        if isinstance(data, dict) and "gmdesk" in data:
            yield from self._read_document(data)
        elif not data:
            raise UserError("It is empty: there are no entries in it.")
        elif not (yield from self.read_objects(data)):
            raise UserError("It is JSON, but nothing in it has the stats of an entry.")

    def read_objects(self, data: Any, name: str = "", where: str = "") -> Job[bool]:
        """Add the entries among these plain values, if any. `name` is for one that has none."""
        objects = yield from self._objects(data, name, depth=0)
        if len(objects) > MOST_ENTRIES:
            raise UserError(TOO_MANY)
        for number, (body, fields) in enumerate(objects, start=1):
            yield Progress("Reading", number, len(objects))
            place, version = where or f"entry {number}", _FIRST_FORMAT
            if fields is not None:
                self._parsed.items.append(attempt(self._game, fields, place, self._scale))
                continue
            if isinstance(body, dict) and "kind" in body:
                self._check_game(body.get("game", self._game.key))
                version = _known_format(body.get("format", _FIRST_FORMAT))
            self._take(body, None, version, place)
        return bool(objects)

    def _objects(self, data: Any, name: str, depth: int) -> Job[list[_Object]]:
        """The entries at any depth. Whatever else is in a list of them is there to be reported."""
        if depth > _DEEPEST or not isinstance(data, dict | list):
            return []
        if len(data) > MOST_ENTRIES:
            raise UserError(TOO_MANY)
        yield OPENING
        if isinstance(data, list):
            found = yield from self._objects_in([("", each) for each in data], depth)
            if any(inner and inner[0][0] is each for each, inner in zip(data, found, strict=True)):
                found = [inner or [(each, None)] for each, inner in zip(data, found, strict=True)]
            return [each for inner in found for each in inner]
        if str(data.get("kind")).lower() in self._kinds:
            return [(data, None)]
        fields = {labels.NAME: name} | fields_of_object(data)
        has_own_keys = any(data.keys() <= keys for keys in self._own_keys.values())
        if labels.kind_of(fields) and (not has_own_keys or is_foreign(fields)):
            return [(data, fields)]
        own_stats = (data.keys() - SHARED_FIELDS) & set().union(*self._own_keys.values())
        if own_stats and "name" in data and (has_own_keys or len(own_stats) > 1):
            return [(data, None)]
        found = yield from self._objects_in(data.items(), depth)
        inside = dict(zip(data, found, strict=True))
        unused = [key for key in data if isinstance(data[key], dict | list) and not inside[key]]
        if unused and not depth and any(inside.values()):
            self._remark_on_unused(unused)
        return [each for inner in inside.values() for each in inner]

    def _objects_in(self, named: Iterable[tuple[str, Any]], depth: int) -> Job[list[list[_Object]]]:
        """The entries in each of these values."""
        found = []
        for name, value in named:
            objects = yield from self._objects(value, name, depth + 1)
            found.append(objects)
        return found

    def _read_document(self, data: Values) -> Job[None]:
        version = _known_format(data["gmdesk"])
        self._check_game(data.get("game"))
        lists = {kind: data.get(key, []) for kind, key in _LISTS.items() if kind in self._types}
        for kind, bodies in lists.items():
            if not isinstance(bodies, list):
                raise UserError(f"Its “{_LISTS[kind]}” is not a list.")
        built_in = sum(len(self._game.built_in(kind)) for kind in self._rows)
        if sum(len(lists[kind]) for kind in self._rows) > MOST_ENTRIES + built_in:
            raise UserError(TOO_MANY)
        head: Values = {key: data[key] for key in ("name", "game", "options") if key in data}
        [(_, head), *_] = self._current(Kind.SETTINGS, head, version)
        [(_, play), *_] = self._current(Kind.PLAY_STATE, data.get("present", {}), version)
        settings, present = checked(head, Settings), checked(play, PlayState)
        choices = {option.key: option.choices for option in self._game.options}
        for key, value in settings.options.items():
            if value not in choices.get(key, ()):
                raise UserError(f"“{shortened(f'{key}: {value}')}” is not one of the options.")
        present = msgspec.structs.replace(present, id=PlayState().id, order=0)
        self._parsed.state = {Kind.SETTINGS: settings, Kind.PLAY_STATE: present}
        if unused := data.keys() - {*head, "gmdesk", "present", PICTURES, *map(_LISTS.get, lists)}:
            self._remark_on_unused(unused)
        numbered = [(kind, *each) for kind in lists for each in enumerate(lists[kind], start=1)]
        for done, (kind, number, body) in enumerate(numbered):
            yield Progress("Reading", done, len(numbered))
            self._take(body, kind, version, f"{kind} {number}")

    def _remark_on_unused(self, keys: Iterable[str]) -> None:
        self._parsed.remarks.append(
            f"Parts of it that were not used: {listed(map(shortened, sorted(keys)))}."
        )

    def _check_game(self, key: Any) -> None:
        if key != self._game.key:
            other = self._games[key].title if isinstance(key, str) and key in self._games else ""
            raise UserError(
                f"It is for {other or 'another game'}, and this campaign is {self._game.title}."
            )

    def _take(self, body: Any, kind: Kind | None, version: int, where: str) -> None:
        try:
            if not isinstance(body, dict):
                raise UserError("It is not an entry with a name and stats.")
            if kind is None:
                kind = self._kind_of(body)
                body = JSON_FORMS.get(kind, JsonForm()).from_json(body)
            bodies = self._current(kind, self._saved_form(body, kind), version)
            found = [self._found(*each, where) for each in bodies]
        except KindNeededError:
            raise
        except UserError as error:
            name = body.get("name", "") if isinstance(body, dict) else ""
            self._parsed.items.append(Problem(where, shortened(str(name)), str(error)))
        else:
            self._parsed.items += found

    def _kind_of(self, body: Values) -> Kind:
        if "kind" in body:
            word = str(body["kind"]).lower()
            if word not in self._kinds:
                raise UserError(f"“{shortened(word)}” is not a kind of entry.")
            return self._kinds[word]
        if self._kind in self._rows:
            return self._kind
        known = {kind: len(body.keys() & keys) for kind, keys in self._own_keys.items()}
        if not body.keys() - SHARED_FIELDS or max(known.values()) < 2:
            raise UserError("It has none of the stats of an entry.")
        kinds = [kind for kind, count in known.items() if count == max(known.values())]
        if len(kinds) > 1:
            choices = listed((kind.plural for kind in kinds), "or")
            raise KindNeededError(f"Its entries could be {choices}.", kinds)
        return kinds[0]

    def _saved_form(self, given: Values, kind: Kind) -> Values:
        """An exported object as the JSON that a campaign's file holds."""
        body = {key: value for key, value in given.items() if key not in _NOT_SAVED}
        if rows := self._rows.get(kind):
            needed = (each for each in rows.columns.values() if each.required and not each.absent)
            if lacking := [each.key for each in needed if each.key not in body]:
                raise UserError(f"It has no {listed(lacking, 'or')}.")
            try:
                body = rows.layout.from_json(with_specials_as_saved(body))
            except msgspec.ValidationError as error:
                raise UserError(f"{error}.") from error
            except RecursionError:
                raise UserError(TOO_DEEP) from None
        return body

    def _current(self, kind: Kind, body: Values, version: int) -> list[tuple[Kind, Values]]:
        """The records of today's format that one of this version stands for."""
        if version == FORMAT:
            return [(kind, body)]
        try:
            return upgraded(self._game, kind, msgspec.to_builtins(body))
        except (AttributeError, LookupError, TypeError, ValueError):
            return [(kind, body)]  # it is malformed, and checking it will say where

    def _found(self, kind: Kind, body: Values, where: str) -> ParsedEntry:
        record: Record = checked(body, self._types[kind])
        if abs(record.order) > _LARGEST_ORDER:
            raise UserError("Its order is too large a number.")
        return ParsedEntry(record, where, fields=body.keys())


def _known_format(version: Any) -> int:
    if version not in (_FIRST_FORMAT, FORMAT):
        raise UserError("It was written by a newer gmdesk. Update gmdesk to import it.")
    return int(version)
