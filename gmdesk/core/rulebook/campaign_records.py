"""A campaign's records, to be read: by kind, by id, or through a lookup."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from gmdesk.core.engine.effects import condition_key
from gmdesk.core.records.base import (
    Change,
    ConditionEntry,
    Creature,
    Entry,
    Hero,
    PlayState,
    Record,
    Settings,
)
from gmdesk.core.records.calendar import Calendar
from gmdesk.core.records.fights import AnyFightRecord
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.lookup import Filing, Lookup, by_name
from gmdesk.core.rulebook import dates, references
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.rulebook import Rulebook
from gmdesk.core.text.names import is_called, keys_like, name_key

RecordT = TypeVar("RecordT", bound=Record)


class CampaignRecords(ABC):
    """All of a campaign that a game's own code may read."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._lookups: defaultdict[Kind, dict[Filing, Lookup]] = defaultdict(dict)

    @abstractmethod
    def records(self, kind: Kind) -> Mapping[str, Record]:
        """The records of one kind by id: the built-in entries, then the campaign's own."""

    def lookup(self, kind: Kind, filing: Filing = by_name) -> Lookup:
        """The records of one kind, filed under keys. It is made once, and follows every change."""
        lookups = self._lookups[kind]
        if filing not in lookups:
            lookups[filing] = Lookup(filing, self.records(kind).values())
        return lookups[filing]

    def _refile(self, change: Change) -> None:
        """Bring the lookups up to date. The change's `before` is the record as they last saw it."""
        for lookup in self._lookups[change.record.kind].values():
            lookup.follow(change)

    def all(self, record_type: type[RecordT]) -> list[RecordT]:
        return cast("list[RecordT]", list(self.records(record_type.kind).values()))

    def get(self, record_type: type[RecordT], record_id: str) -> RecordT | None:
        return cast("RecordT | None", self.records(record_type.kind).get(record_id))

    def last_order(self, kind: Kind) -> int:
        records: Any = self.records(kind).values()
        return next((record.order for record in reversed(records)), 0)

    def usable(self, kind: Kind) -> list[Any]:
        """The records that suit this campaign's options, such as its genre."""
        entries = dict(self.records(kind))
        for entry_id in self.unusable(kind):
            del entries[entry_id]
        return list(entries.values())

    def unusable(self, kind: Kind) -> set[str]:
        """The ids of the built-in entries that do not suit this campaign's options."""
        catalogs, rules = self.rulebook.catalogs, self.rules
        return {e.id for e in self.rulebook.built_in(kind) if not catalogs[kind].fits(e, rules)}

    @property
    def settings(self) -> Settings:
        return self.all(Settings)[0]

    @property
    def play_state(self) -> PlayState:
        return self.all(PlayState)[0]

    @property
    def calendar(self) -> Calendar:
        """The world's calendar. Without one of its own, days are just numbered."""
        return next(iter(self.all(Calendar)), Calendar())

    def time_text(self, clock: int) -> str:
        """A time on the clock, by the world's calendar: "Day 3, 14:05"."""
        return dates.time_text(self.calendar, clock)

    @property
    def rules(self) -> Rules:
        return {**self.rulebook.default_rules, **self.settings.options}

    @property
    def party(self) -> list[Hero]:
        """The living PCs who have not retired, absent ones included."""
        return [hero for hero in self.all(Hero) if hero.in_party]

    @property
    def companions(self) -> list[Creature]:
        """The party's living companions, absent ones included."""
        return [each for each in self.members if each.kind is Kind.COMPANION and each.in_party]

    @property
    def members(self) -> list[Creature]:
        """Every PC, then every companion, the dead and the retired included."""
        kinds = (
            kind for kind in (Kind.CHARACTER, Kind.COMPANION) if kind in self.rulebook.catalogs
        )
        return [cast("Creature", each) for kind in kinds for each in self.records(kind).values()]

    def named(self, kind: Kind, name: str) -> Any:
        """The entry that a special means by a name or its plural, or None."""
        if kind not in self.rulebook.catalogs:
            return None
        filed = self.lookup(kind)
        if found := filed.latest(name_key(name)):
            return found
        near = (entry for key in sorted(keys_like(name, filed)) for entry in filed.all(key))
        return next((entry for entry in near if is_called(entry.name, name)), None)

    def own_condition(self, key: str) -> Any:
        """The GM's own condition under this key, or None. Built-in ones are only examples."""
        own = (each for each in self.all(ConditionEntry) if not each.built_in)
        return next((each for each in own if condition_key(each.name) == key), None)

    def named_by(self, entries: Iterable[Entry]) -> dict[tuple[Kind, str], Entry]:
        """All that these entries' specials name, and all that those in turn name."""
        own = [each for each in self.all(ConditionEntry) if not each.built_in]
        found: dict[tuple[Kind, str], Entry] = {
            (Kind.CONDITION, condition_key(each.name)): each for each in own
        }
        waiting: list[Entry] = [*dict.fromkeys(entries), *own]
        while waiting:
            for key in references.names_in(self.rulebook, waiting.pop()):
                if key not in found and (entry := self.named(*key)):
                    found[key] = entry
                    waiting.append(entry)
        return found

    @property
    def running_fight(self) -> AnyFightRecord | None:
        fight_id = self.play_state.fight
        record = self.records(Kind.FIGHT).get(fight_id) if fight_id else None
        return cast("AnyFightRecord | None", record)
