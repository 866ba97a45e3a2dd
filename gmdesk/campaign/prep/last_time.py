"""Where things stand between nights, as blocks for the window and for the session pack."""

from collections.abc import Callable

from gmdesk.campaign.prep import groups, journal, nights
from gmdesk.campaign.prep.journal import plain_with_links
from gmdesk.campaign.prep.notes import as_link, as_markdown
from gmdesk.core.blocks import Block, Heading, Markdown
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Creature
from gmdesk.core.text.wording import listed

# Markdown for a small link beside a line, from its words, its handler's key and a record's id.
Control = Callable[[str, str, str], str]


def _no_control(_words: str, _key: str, _record_id: str) -> str:
    return ""


def story(campaign: CampaignView, night: journal.Night) -> list[Block]:
    """A night's recap, or while it has none, its lines."""
    return [Markdown(night.recap_text or journal.lines_markdown(campaign, night.events))]


def party(campaign: CampaignView) -> list[Block]:
    """When it is, and where each group of the party is."""
    state = campaign.play_state
    others = groups.elsewhere(campaign)
    lines = [as_markdown(campaign.time_text(state.clock))]
    if others:
        lines.append(_group(groups.here(campaign), nights.whereabouts(campaign) or "here"))
        lines.append(_group(others, state.elsewhere_at or "elsewhere"))
    elif where := nights.whereabouts(campaign):
        lines.append(plain_with_links(where))
    return _list("Where the party is", lines)


def _group(members: list[Creature], where: str) -> str:
    names = as_markdown(listed(each.name for each in members)) or "No one"
    return f"**{names}:** {plain_with_links(where)}"


def threads(campaign: CampaignView, control: Control = _no_control) -> list[Block]:
    lines = [
        plain_with_links(as_link(each.name)) + control("close", "close", each.id)
        for each in nights.open_threads(campaign)
    ]
    return _list("Open threads", lines)


def reminders(campaign: CampaignView, control: Control = _no_control) -> list[Block]:
    lines = [
        f"**{as_markdown(campaign.time_text(each.due))}** {plain_with_links(each.text)}"
        + control("remove", "remove", each.id)
        for each in nights.waiting_reminders(campaign)
    ]
    return _list("Reminders", lines)


def _list(heading: str, lines: list[str]) -> list[Block]:
    return [Heading(heading), Markdown("".join(f"- {each}\n" for each in lines))] if lines else []
