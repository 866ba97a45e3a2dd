"""Finding records by any of their words, whatever the case, accents or apostrophes."""

from gmdesk.campaign.campaign import Campaign, Notice
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Scene
from gmdesk.core.records.tables import RandomTable, Shop
from gmdesk.core.text.names import fold

_SEARCHED = ("name", "player", "concept", "notes", "text", "folder")


def searchable(record: Record) -> str:
    """A record's words, folded for search, with its name as the first line."""
    texts = [getattr(record, name, "") for name in _SEARCHED]
    texts += (f"#{tag}" for tag in getattr(record, "tags", ()))
    if isinstance(record, RandomTable):
        texts += [row.text for row in record.rows]
    if isinstance(record, Shop):
        texts += [line.item for line in record.stock]
    if isinstance(record, Scene):
        texts += [each.name for each in record.treasure]
    return fold("\n".join(texts))


class SearchIndex:
    """Finds records by their words. A kind is indexed when first searched, and then kept up."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._texts: dict[Kind, dict[str, str]] = {}
        campaign.listeners.insert(0, self._follow)

    def texts(self, kind: Kind) -> dict[str, str]:
        if kind not in self._texts:
            records = self._campaign.records(kind).items()
            self._texts[kind] = {key: searchable(record) for key, record in records}
        return self._texts[kind]

    def find(self, kind: Kind, query: str) -> list[str]:
        """The ids of the records that hold every word, those named so first."""
        words = fold(query).split()
        found = list(self.texts(kind).items())
        for word in words:
            found = [pair for pair in found if word in pair[1]]
        named = found
        for word in words:
            named = [pair for pair in named if pair[1].find(word) < pair[1].find("\n")]
        return list(dict(named + found))

    def _follow(self, notice: Notice) -> None:
        for change in notice.changes:
            texts = self._texts.get(change.record.kind)
            if texts is not None and change.after is not None:
                texts[change.after.id] = searchable(change.after)
            elif texts is not None:
                texts.pop(change.record.id, None)
