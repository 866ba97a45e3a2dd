"""Reading a campaign's records, as the rules need to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from gmdesk.core.fight_records import AnyFightRecord
from gmdesk.core.game import Game, Rules
from gmdesk.core.records import Hero, Kind, Present, Record, Settings

RecordT = TypeVar("RecordT", bound=Record)


class Library(ABC):
    game: Game

    @abstractmethod
    def records(self, kind: Kind) -> Mapping[str, Record]:
        """By id, in order: the built-in entries, then the campaign's own."""

    def all(self, record_type: type[RecordT]) -> list[RecordT]:
        return cast("list[RecordT]", list(self.records(record_type.kind).values()))

    def get(self, record_type: type[RecordT], record_id: str) -> RecordT | None:
        return cast("RecordT | None", self.records(record_type.kind).get(record_id))

    def last_order(self, kind: Kind) -> int:
        records: Any = self.records(kind).values()
        return next((record.order for record in reversed(records)), 0)

    def usable(self, kind: Kind) -> list[Any]:
        """The entries that suit this campaign's options, such as its genre."""
        fits, rules = self.game.catalogs[kind].fits, self.rules
        entries = cast("Mapping[str, Any]", self.records(kind)).values()
        return [entry for entry in entries if not entry.built_in or fits(entry, rules)]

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
    def party(self) -> list[Hero]:
        """The living PCs who have not retired, absent ones included."""
        return [hero for hero in self.all(Hero) if hero.in_party]

    @property
    def running_fight(self) -> AnyFightRecord | None:
        fight_id = self.present.fight
        record = self.records(Kind.FIGHT).get(fight_id) if fight_id else None
        return cast("AnyFightRecord | None", record)
