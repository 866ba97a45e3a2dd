"""Each game's sample adventure, from its sample.toml: a `name`, then a table for each record.

There a `portrait` is the name of a file in the game's `portraits` folder.
"""

from pathlib import Path
from typing import Any

import msgspec

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.game import AnyGame
from gmdesk.core.pictures import Pictures
from gmdesk.core.records.base import Record
from gmdesk.core.rulebook.content import content, resource, with_copies


def sample_name(game: AnyGame) -> str:
    return str(content(game.key, "sample").get("name", f"{game.title} sample"))


def create_sample(path: Path, game: AnyGame, name: str = "") -> Campaign:
    """A new campaign file that holds the sample, with its portraits."""
    pictures = Pictures()
    records = sample_records(game, pictures)
    return Campaign.create(path, game, name, records, pictures=pictures.unsaved)


def sample_records(game: AnyGame, pictures: Pictures | None = None) -> list[Record]:
    """The sample's records. They have portraits only if there are `pictures` to keep those in."""
    sample = with_copies(game.key, content(game.key, "sample"))
    return [
        msgspec.convert(_with_portrait(game, table, pictures) | {"order": order}, record_type)
        for kind, record_type in game.record_types.items()
        for order, table in enumerate(sample.get(kind, ()), start=1)
    ]


def _with_portrait(
    game: AnyGame, table: dict[str, Any], pictures: Pictures | None
) -> dict[str, Any]:
    if "portrait" not in table:
        return table
    file = resource("games", game.key, "portraits", table["portrait"])
    return table | {"portrait": "" if pictures is None else pictures.keep(file.read_bytes())}
