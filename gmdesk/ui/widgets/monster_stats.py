"""A monster's numbers in one line of text."""

from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Foe
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.widgets.cells import cell_text


def stats_text(campaign: CampaignView, monster: Foe) -> str:
    """The bestiary's columns on one line."""
    columns, rules = campaign.game.catalogs[Kind.MONSTER].columns, campaign.rules
    cells = ((each.label, cell_text(each.cell(monster, rules))) for each in columns)
    return " · ".join(_captioned(label, text) for label, text in cells if text)


def _captioned(label: str, text: str) -> str:
    """A number or a code with its label. Words, such as a weapon's name, explain themselves."""
    is_words = text[0].isalpha() and not text.isupper()
    return text if is_words or label.lower() in text.lower() else f"{label} {text}"
