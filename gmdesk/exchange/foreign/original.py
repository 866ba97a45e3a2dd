"""What is read from an entry of another game, before it is scaled."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from gmdesk.core.notation.foreign import Foreign
from gmdesk.exchange.scales import Scale


class Original(Struct, frozen=True):
    stats: Foreign
    game: str  # the title of the one that it was written for
    used: Collection[str] = ()  # the labels and features that `stats` stands for
    doubts: Sequence[str] = ()
    scale: Scale | None = None
    tags: Sequence[str] = ()
    notes: str = ""  # beside those of its fields
    variant: str = ""  # what tells it from others of its name
