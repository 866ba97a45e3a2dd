"""Reading a campaign's records, as the rules need to."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from gmdesk.core.fight_records import AnyFightRecord
from gmdesk.core.game import Game, Rules
from gmdesk.core.lookup import Filing, Lookup, by_name
from gmdesk.core.records import Change, Hero, Kind, Present, Record, Settings

RecordT = TypeVar("RecordT", bound=Record)


class Library(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game
        self._lookups: defaultdict[Kind, dict[Filing, Lookup]] = defaultdict(dict)

    @abstractmethod
    def records(self, kind: Kind) -> Mapping[str, Record]:
        """By id, in order: the built-in entries, then the campaign's own."""

    def lookup(self, kind: Kind, filing: Filing = by_name) -> Lookup:
        """It is made when first wanted, and follows every change from then on."""
        lookups = self._lookups[kind]
        if filing not in lookups:
            lookups[filing] = Lookup(filing, self.records(kind).values())
        return lookups[filing]

    def _refile(self, change: Change) -> None:
        """Its `before` must be the record as `records` last had it."""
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
        """The ids of the built-in entries that do not."""
        catalogs, rules = self.game.catalogs, self.rules
        return {e.id for e in self.game.built_in(kind) if not catalogs[kind].fits(e, rules)}

    @property
    def settings(self) -> Settings:
        return self.all(Settings)[0]

    @property
    def present(self) -> Present:
        return self.all(Present)[0]

    @property
    def rules(self) -> Rules:
        return {**self.game.default_rules, **self.settings.options}

    @property
    def example_lineup(self) -> str:
        return self.game.example_lineup(self.rules)

    @property
    def party(self) -> list[Hero]:
        """The living PCs who have not retired, absent ones included."""
        return [hero for hero in self.all(Hero) if hero.in_party]

    @property
    def running_fight(self) -> AnyFightRecord | None:
        fight_id = self.present.fight
        record = self.records(Kind.FIGHT).get(fight_id) if fight_id else None
        return cast("AnyFightRecord | None", record)
