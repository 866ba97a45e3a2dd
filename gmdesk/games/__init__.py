"""The registry of games. A new game is a folder here and a line below."""

from gmdesk.core.game import Game
from gmdesk.games.stripped_down.game import GAME as STRIPPED_DOWN
from gmdesk.games.tiny_quest.game import GAME as TINY_QUEST

GAMES: dict[str, Game] = {game.key: game for game in (TINY_QUEST, STRIPPED_DOWN)}
