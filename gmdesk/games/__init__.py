"""The registry of games. A new game is a folder here and a line below."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from gmdesk.core.game import AnyGame

# Each game's key, and the module that has its `GAME`.
REGISTRY = {
    "tiny-quest": "gmdesk.games.tiny_quest.game",
    "stripped-down": "gmdesk.games.stripped_down.game",
}


class _Games(Mapping[str, AnyGame]):
    """A game loads when it is first wanted, so a campaign opens without the others."""

    def __getitem__(self, key: str) -> AnyGame:
        game: AnyGame = import_module(REGISTRY[key]).GAME
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(REGISTRY)

    def __len__(self) -> int:
        return len(REGISTRY)


GAMES: Mapping[str, AnyGame] = _Games()
