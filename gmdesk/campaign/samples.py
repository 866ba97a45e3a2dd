"""Each game's sample adventure, from its sample.toml: a `name`, then a table for each record."""

import msgspec

from gmdesk.campaign.codec import record_types
from gmdesk.core.content import content, with_copies
from gmdesk.core.game import Game
from gmdesk.core.records import Record


def sample_name(game: Game) -> str:
    return str(content(game.key, "sample").get("name", f"{game.title} sample"))


def sample_records(game: Game) -> list[Record]:
    sample = with_copies(game.key, content(game.key, "sample"))
    return [
        msgspec.convert(table | {"order": order}, record_type)
        for kind, record_type in record_types(game).items()
        for order, table in enumerate(sample.get(kind, ()), start=1)
    ]
