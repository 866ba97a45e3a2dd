"""Which game night a new line of the journal belongs to."""

from datetime import datetime, timedelta
from typing import NamedTuple

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.rulebook.campaign_records import CampaignRecords

_SMALL_HOURS = timedelta(hours=5)  # play before 05:00 carries on the evening before


class NightKey(NamedTuple):
    date: str
    night: int


def _by_date(line: JournalLine) -> tuple[str]:
    return (line.date,)


def tonight(campaign: CampaignRecords, now: datetime | None = None) -> NightKey:
    """The night that is being played. It lasts past midnight, and until the GM ends it."""
    now = now or datetime.now()
    filed = campaign.lookup(Kind.JOURNAL, _by_date)
    evening = (now - _SMALL_HOURS).date().isoformat()
    date = evening if evening in filed else now.date().isoformat()
    ended = (line.night + 1 for line in filed.unordered(date) if line.role == "end")
    return NightKey(date, max(ended, default=0))
