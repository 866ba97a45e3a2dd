"""The journal: the GM's own lines among those that play writes, and the Markdown recap."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import groupby

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import as_markdown
from gmdesk.core.clock import time_text
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Change, new_id
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.records.public import public_text
from gmdesk.core.text.markup import LINK


def write_line(campaign: Campaign, text: str) -> JournalLine:
    present, order = campaign.play_state, campaign.last_order(JournalLine.kind) + 1
    today = date.today().isoformat()
    blank = JournalLine(
        id=new_id(), order=order, text="", clock=present.clock, date=today, written=True
    )
    line = with_values(blank, {"text": text})
    campaign.commit("Write in the journal", [Change(None, line)])
    return line


def rewrite_line(campaign: Campaign, line: JournalLine, text: str) -> None:
    """Change a line of the journal, or with no text, delete it."""
    if text:
        edits.edit(campaign, line, {"text": text}, "Edit a journal line")
    else:
        campaign.commit("Delete a journal line", [Change(line, None)])


def nights(campaign: CampaignView) -> dict[str, list[JournalLine]]:
    """The lines of each real day, earliest first."""
    found: dict[str, list[JournalLine]] = {}
    for line in campaign.all(JournalLine):
        found.setdefault(line.date, []).append(line)
    return found


def date_text(day: str) -> str:
    try:
        real = date.fromisoformat(day)
    except ValueError:
        return day
    return f"{real:%A} {real.day} {real:%B %Y}"


def line_markdown(line: JournalLine) -> str:
    """A line as Markdown. It is plain text, but for its [[links]] and %%secrets%%."""
    parts = LINK.split(line.text)
    return "".join(f"[[{part}]]" if n % 2 else as_markdown(part) for n, part in enumerate(parts))


def night_markdown(
    lines: Iterable[JournalLine], write: Callable[[JournalLine], str] = line_markdown
) -> str:
    """One night's lines as Markdown, with a list for each day of the campaign's clock."""
    timed = [(time_text(line.clock).split(", "), line) for line in lines]
    return "\n".join(
        f"### {day}\n\n" + "".join(f"- **{hour}** {write(line)}\n" for (_, hour), line in its)
        for day, its in groupby(timed, lambda each: each[0][0])
    )


def recap(campaign: CampaignView, days: Sequence[str]) -> str:
    """Those days of the journal as Markdown for the players."""
    lines = nights(campaign)
    sections = [f"# {as_markdown(public_text(campaign.settings.name))}\n"]
    for day in days:
        told = [line for line in map(_as_told, lines[day]) if line.text]
        if told:
            sections.append(f"## {as_markdown(date_text(day))}\n\n{night_markdown(told)}")
    return "\n".join(sections)


def _as_told(line: JournalLine) -> JournalLine:
    return replace(line, text=public_text(line.text if line.public is None else line.public))
