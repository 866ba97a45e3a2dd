"""The journal, night by night: play's lines and the GM's own, with a recap in Markdown."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.notes import as_link, as_markdown
from gmdesk.core.clock import hour_text
from gmdesk.core.errors import UserError
from gmdesk.core.game import CampaignView
from gmdesk.core.play.nights import NightKey, tonight
from gmdesk.core.records.base import Change, new_id
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.prep import JournalLine
from gmdesk.core.records.public import public_text
from gmdesk.core.rulebook.dates import day_text
from gmdesk.core.text.markup import LINK, SECRET_MARK


class Night(NamedTuple):
    """One game night's part of the journal."""

    key: NightKey
    lines: list[JournalLine]  # never empty, though it may hold only the recap

    @property
    def recap(self) -> JournalLine | None:
        return next((line for line in self.lines if line.role == "recap"), None)

    @property
    def recap_text(self) -> str:
        return self.recap.text if self.recap else ""

    @property
    def events(self) -> list[JournalLine]:
        return [line for line in self.lines if line.role != "recap"]

    @property
    def is_ended(self) -> bool:
        return any(line.role == "end" for line in self.lines)

    @property
    def title(self) -> str:
        return night_title(self.key)


def _key_of(line: JournalLine) -> NightKey:
    return NightKey(line.date, line.night)


def _new_line(campaign: CampaignView, key: NightKey, **values: object) -> JournalLine:
    blank = JournalLine(
        id=new_id(),
        order=campaign.last_order(JournalLine.kind) + 1,
        text="",
        clock=campaign.play_state.clock,
        date=key.date,
        night=key.night,
        written=True,
    )
    return with_values(blank, values)


def write_line(campaign: Campaign, text: str) -> JournalLine:
    """Add a line of the GM's own to tonight."""
    line = _new_line(campaign, tonight(campaign), text=text)
    campaign.commit("Write in the journal", [Change(None, line)])
    return line


def write_recap(campaign: Campaign, night: Night | None, text: str, merge: str = "") -> JournalLine:
    """Set the recap of a night, by default tonight."""
    before = night.recap if night else None
    key = night.key if night else tonight(campaign)
    after = with_values(before or _new_line(campaign, key, role="recap"), {"text": text})
    campaign.commit("Write the recap", [Change(before, after)], merge)
    return after


def scene_played(campaign: CampaignView, name: str) -> JournalLine:
    """Tonight's line for a scene. The players' recap leaves it out, since the name is the GM's."""
    text = f"Played {as_link(name)}"
    return _new_line(campaign, tonight(campaign), text=text, written=False, public="")


def closing(campaign: CampaignView, text: str) -> list[Change]:
    """The line that ends the night last played, unless that has been ended already."""
    last = last_night(campaign)
    if last is not None and last.is_ended:
        return []
    key = last.key if last else tonight(campaign)
    return [Change(None, _new_line(campaign, key, text=text, role="end", public=""))]


def end_night(campaign: Campaign) -> None:
    last = last_night(campaign)
    if last is None or last.is_ended:
        raise UserError("Nothing has happened tonight yet, so there is no night to end.")
    campaign.commit("End the night", closing(campaign, "End of the night."))


def rewrite_line(campaign: Campaign, line: JournalLine, text: str) -> None:
    """Change a line of the journal, or with no text, delete it."""
    if text:
        edits.edit(campaign, line, {"text": text}, "Edit a journal line")
    else:
        campaign.commit("Delete a journal line", [Change(line, None)])


def _filed_as(key: NightKey) -> str:
    """A night's key as text that sorts in order of time."""
    return f"{key.date} {key.night:09}"


def _by_night(line: JournalLine) -> tuple[str]:
    return (_filed_as(_key_of(line)),)


def _night(lines: list[JournalLine]) -> Night:
    return Night(_key_of(lines[0]), lines)


def nights(campaign: CampaignView) -> list[Night]:
    """Every night of the journal, earliest first."""
    filed = campaign.lookup(JournalLine.kind, _by_night)
    return [_night(filed.all(key)) for key in sorted(filed)]


def night_of(campaign: CampaignView, line: JournalLine) -> Night:
    return _night(campaign.lookup(JournalLine.kind, _by_night).all(*_by_night(line)))


def last_night(campaign: CampaignView) -> Night | None:
    filed = campaign.lookup(JournalLine.kind, _by_night)
    latest = max(filed, default="")
    return _night(filed.all(latest)) if latest else None


def night_under_way(campaign: CampaignView) -> Night | None:
    """Tonight, once it has a line."""
    lines = campaign.lookup(JournalLine.kind, _by_night).all(_filed_as(tonight(campaign)))
    return _night(lines) if lines else None


def awaits_recap(campaign: CampaignView) -> bool:
    """Whether a night was ended today, and is not written up, and no other has begun."""
    last = last_night(campaign)
    is_just_over = last is not None and last.is_ended and last.key.date == tonight(campaign).date
    return is_just_over and not (last and last.recap_text)


def last_time(campaign: CampaignView) -> Night | None:
    """The night to look back on: the latest, unless that is still under way with no recap."""
    played = nights(campaign)
    if len(played) > 1 and not played[-1].recap_text and played[-1].key == tonight(campaign):
        return played[-2]
    return played[-1] if played else None


def night_title(key: NightKey) -> str:
    """A night by its real date. A second on one day has its number."""
    try:
        real = date.fromisoformat(key.date)
    except ValueError:
        return key.date
    title = f"{real:%A} {real.day} {real:%B %Y}"
    return f"{title} ({key.night + 1})" if key.night else title


def line_markdown(line: JournalLine) -> str:
    """A line as Markdown. It is plain text, but for its [[links]] and %%secrets%%."""
    return plain_with_links(line.text)


def plain_with_links(text: str) -> str:
    """Markdown that shows a line of plain text, with its links. A secret ends with the line."""
    parts = LINK.split(text)
    shown = "".join(f"[[{part}]]" if n % 2 else as_markdown(part) for n, part in enumerate(parts))
    return shown + SECRET_MARK if shown.count(SECRET_MARK) % 2 else shown


def lines_markdown(
    campaign: CampaignView,
    lines: Iterable[JournalLine],
    write: Callable[[JournalLine], str] = line_markdown,
) -> str:
    """Lines as Markdown, with a list for each day of the campaign's clock."""
    calendar = campaign.calendar
    return "\n".join(
        f"### {as_markdown(day)}\n\n"
        + "".join(f"- **{hour_text(line.clock)}** {write(line)}\n" for line in its)
        for day, its in groupby(lines, lambda line: day_text(calendar, line.clock))
    )


def for_players(campaign: CampaignView, chosen: Sequence[Night]) -> str:
    """Nights of the journal as Markdown for the players: each one's recap, and then its lines."""
    sections = [f"# {as_markdown(public_text(campaign.settings.name))}\n"]
    for night in chosen:
        recap = public_text(night.recap_text).strip()
        told = lines_markdown(campaign, (each for each in map(_as_told, night.events) if each.text))
        parts = [part for part in (recap and f"{recap}\n", told) if part]
        if parts:
            sections += [f"## {as_markdown(night.title)}\n", *parts]
    return "\n".join(sections)


def _as_told(line: JournalLine) -> JournalLine:
    return replace(line, text=public_text(line.text if line.public is None else line.public))
