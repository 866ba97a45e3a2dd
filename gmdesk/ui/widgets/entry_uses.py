"""The buttons that put one record to use at the table."""

import re
from collections.abc import Mapping
from functools import partial

from gmdesk.campaign.play import attempts
from gmdesk.core.records.base import Record
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.chips import Chip


def action_chips(
    desk: Desk, record: Record, answers: Mapping[str, str] | None = None
) -> list[Chip]:
    """A chip for each action on a record. Under a trap's card, "Spring a trap" is "Spring"."""
    catalog = desk.game.catalogs.get(record.kind)
    noun = re.escape(catalog.singular.lower() if catalog else record.kind)
    naming_it = re.compile(rf"( on| for| from| to)?( an?| this)? {noun}$")
    answers = {**(answers or {}), record.kind.value: record.id}
    return [
        Chip(naming_it.sub("", action.label), partial(desk.perform, action.key, answers))
        for action in attempts.actions_of(desk.game).values()
        if action.subject is record.kind
    ]
