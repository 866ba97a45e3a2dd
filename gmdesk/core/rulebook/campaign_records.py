"""A campaign's records, to be read: by kind, by id, or through a lookup."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from gmdesk.core.records.base import Change, Hero, PlayState, Record, Settings
from gmdesk.core.records.fights import AnyFightRecord
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.lookup import Filing, Lookup, by_name
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.rulebook import Rulebook

RecordT = TypeVar("RecordT", bound=Record)


class CampaignRecords(ABC):
    """All of a campaign that a game's own code may read."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._lookups: defaultdict[Kind, dict[Filing, Lookup]] = defaultdict(dict)

    @abstractmethod
    def records(self, kind: Kind) -> Mapping[str, Record]:
        """The records of one kind by id, in order: the built-in entries, then the campaign's own."""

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
    def rules(self) -> Rules:
        return {**self.rulebook.default_rules, **self.settings.options}

    @property
    def party(self) -> list[Hero]:
        """The living PCs who have not retired, absent ones included."""
        return [hero for hero in self.all(Hero) if hero.in_party]

    @property
    def running_fight(self) -> AnyFightRecord | None:
        fight_id = self.play_state.fight
        record = self.records(Kind.FIGHT).get(fight_id) if fight_id else None
        return cast("AnyFightRecord | None", record)
