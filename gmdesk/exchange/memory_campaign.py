"""A library that is in no file: a game's built-in entries, and any records put beside them."""

from collections.abc import Iterable, Mapping

from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.base import Change, PlayState, Record, Settings
from gmdesk.core.records.kinds import Kind


class MemoryCampaign(CampaignView):
    def __init__(self, game: AnyGame, records: Iterable[Record] = ()) -> None:
        super().__init__(game)
        self._records: dict[Kind, dict[str, Record]] = {}
        for record in (Settings(game=game.key), PlayState(), *records):
            self.put(record)

    def put(self, record: Record) -> None:
        self._refile(Change(self.records(record.kind).get(record.id), record))
        self._records[record.kind][record.id] = record

    def records(self, kind: Kind) -> Mapping[str, Record]:
        if kind not in self._records:
            self._records[kind] = {entry.id: entry for entry in self.game.built_in(kind)}
        return self._records[kind]
