"""Refusing a name that a record's links could not follow."""

from gmdesk.campaign.prep.notes import is_linkable, link_target, linking_to
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import LINKED_KINDS
from gmdesk.core.text.names import name_key


def link_objection(campaign: CampaignView, record: Record, name: str) -> str:
    """Why the links to a record would be lost under this name. Empty if they would not be."""
    meant = link_target(campaign, record.name)
    if meant is None or meant.id != record.id or not linking_to(campaign, record.name):
        return ""
    if not is_linkable(name):
        return "Links lead here, so it needs a name, without the marks [ ] or |."
    other = link_target(campaign, name)
    if other is None or name_key(other.name) != name_key(name) or _rank(other) >= _rank(record):
        return ""
    return f"Links lead here, and under that name they would lead to the {other.kind} instead."


def _rank(record: Record) -> tuple[int, int]:
    """Of records that share a name, a link means the one whose rank is least."""
    return LINKED_KINDS.index(record.kind), -record.order
