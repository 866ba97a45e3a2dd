"""Each game's sample adventure."""

from gmdesk.core.game import Game
from gmdesk.core.records import Record


def sample_name(game: Game) -> str:
    return f"{game.title} sample"


def sample_records(game: Game) -> list[Record]:
    return []
