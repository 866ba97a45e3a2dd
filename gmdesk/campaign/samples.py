"""Each game's sample adventure, from its sample.toml: a `name`, then a table for each record."""

import msgspec

from gmdesk.core.game import AnyGame
from gmdesk.core.records.base import Record
from gmdesk.core.rulebook.content import content, with_copies


def sample_name(game: AnyGame) -> str:
    return str(content(game.key, "sample").get("name", f"{game.title} sample"))


def sample_records(game: AnyGame) -> list[Record]:
    sample = with_copies(game.key, content(game.key, "sample"))
    return [
        msgspec.convert(table | {"order": order}, record_type)
        for kind, record_type in game.record_types.items()
        for order, table in enumerate(sample.get(kind, ()), start=1)
    ]
