"""A campaign's settings and house rules."""

from collections.abc import Mapping

from msgspec import Struct

Rules = Mapping[str, str]  # the value of every one of the game's options


class GameOption(Struct, frozen=True):
    """A campaign setting. Its first choice is the default."""

    key: str
    label: str
    choices: Mapping[str, str]
    house_rule: bool = True

    @property
    def default(self) -> str:
        return next(iter(self.choices))
