"""An entry of another game, scaled to the campaign's, with its original text kept on it."""

from dataclasses import dataclass

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.fields import with_values
from gmdesk.core.foreign import Foreign
from gmdesk.core.game import Game
from gmdesk.exchange.haul import Found


@dataclass(frozen=True)
class Original:
    name: str
    stats: Foreign
    game: str  # the title of the one that it was written for
    text: str
    notes: str = ""
    tags: tuple[str, ...] = ()
    variant: str = ""


def converted(game: Game, original: Original, where: str) -> Found:
    scale = game.reading().conversions.get(type(original.stats))
    if scale is None:
        raise UserError(f"{game.title} has no way to take this in from {original.game}.")
    if not original.name:
        raise UserError("It has no name.")
    words = {
        "name": original.name,
        "notes": original.notes,
        "tags": original.tags,
        "source": original.text[: limits.TEXT_LENGTH],
    }
    entry = with_values(scale(original.stats), words)
    return Found(entry, where, original.game, original.variant or original.game)
