"""The upgrade of a record from format 1 to format 2, as a pure function of its JSON."""

import re
from collections.abc import Callable
from typing import Any

from gmdesk.core.game import AnyGame
from gmdesk.core.records.kinds import Kind

Body = dict[str, Any]
_FIGHT_RESULT = re.compile(r".*: (?P<result>(?:won|lost|broken off)\b.*)", re.S)


def upgraded(game: AnyGame, kind: Kind, body: Body) -> list[tuple[Kind, Body]]:
    """The records that take an old one's place. The first has its kind and its id."""
    if kind is Kind.JOURNAL:
        return [(kind, _journal_line(body))]
    if kind is Kind.PLAN:
        return _plan(body)
    if kind is Kind.FIGHT:
        body = _each(body, "seats", lambda seat: _holding(game, seat))
        body = _each(body, "reserves", lambda group: _holding(game, group))
    elif kind is Kind.ENCOUNTER:
        body = _each(body, "slots", lambda line: _holding(game, line))
    elif kind in game.catalogs:
        body = game.upgraded(kind, body)
    return [(kind, body)]


def _each(body: Body, key: str, upgrade: Callable[[Body], Body]) -> Body:
    """The body with each object in one of its lists upgraded."""
    if not isinstance(body.get(key), list):
        return body
    return body | {key: [upgrade(each) if isinstance(each, dict) else each for each in body[key]]}


def _holding(game: AnyGame, holder: Body) -> Body:
    """A seat, a wave's group or an encounter's line, with the creature inside it upgraded."""
    kinds = {"monster": Kind.MONSTER, "changes": Kind.MONSTER, "stand_in": Kind.CHARACTER}
    held = (key for key in kinds if isinstance(holder.get(key), dict))
    return holder | {key: game.upgraded(kinds[key], holder[key]) for key in held}


def _plan(body: Body) -> list[tuple[Kind, Body]]:
    """Give each of a plan's scenes a record of its own, with its place in its id."""
    stem = body.get("id") or body.get("name", "")
    scenes = [
        scene | {"id": f"{stem}-scene-{number}", "order": body.get("order", 0)}
        for number, scene in enumerate(body.get("scenes", ()), start=1)
    ]
    plan = body | {"scenes": [scene["id"] for scene in scenes]} if scenes else body
    return [(Kind.PLAN, plan), *((Kind.SCENE, scene) for scene in scenes)]


def _journal_line(body: Body) -> Body:
    """Upgrade a line of the journal.

    Format 1 did not note whom the players saw in a fight, so the recap names no one.
    """
    found = _FIGHT_RESULT.fullmatch(str(body.get("text", "")))
    if found and body.get("fight") and not body.get("written"):
        return body | {"public": f"A fight: {found['result']}"}
    return body
