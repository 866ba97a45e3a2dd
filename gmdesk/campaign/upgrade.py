"""The upgrade of a record from format 1 to format 2, as a pure function of its JSON."""

import re
from typing import Any

from gmdesk.core.game import AnyGame
from gmdesk.core.records.kinds import Kind

Body = dict[str, Any]
_FIGHT_RESULT = re.compile(r".*: (?P<result>(?:won|lost|broken off)\b.*)", re.S)


def upgraded(game: AnyGame, kind: Kind, body: Body) -> list[tuple[Kind, Body]]:
    """The records that take an old one's place. The first has its kind and its id."""
    if kind is Kind.JOURNAL:
        return [(kind, _journal_line(body))]
    return [(kind, body)]


def _journal_line(body: Body) -> Body:
    """Format 1 did not note whom the players saw in a fight, so the recap names no one."""
    found = _FIGHT_RESULT.fullmatch(str(body.get("text", "")))
    if found and body.get("fight") and not body.get("written"):
        return body | {"public": f"A fight: {found['result']}"}
    return body
