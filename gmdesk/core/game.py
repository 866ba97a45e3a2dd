"""The questions that a game answers. Nothing outside `games` knows one game from another."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.dice import Dice
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.specials import ReadySpecial
from gmdesk.core.engine.strategy import Strategy
from gmdesk.core.notation.reading import Reading
from gmdesk.core.pictures import Pictures
from gmdesk.core.play.actions import Action, ActionKey, PresetAction
from gmdesk.core.play.cast import CombatantT, FightT
from gmdesk.core.play.inventory import Inventory
from gmdesk.core.play.paper_columns import PaperColumn
from gmdesk.core.play.stage import Stage
from gmdesk.core.play.using import ask_targets, special_buttons
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.records.base import Foe, Hero
from gmdesk.core.records.fights import LogLine
from gmdesk.core.rulebook.campaign_records import CampaignRecords
from gmdesk.core.rulebook.options import Rules
from gmdesk.core.rulebook.rulebook import Rulebook
from gmdesk.core.text.rolls import TextCheck


class Game(Rulebook, Generic[FightT, CombatantT]):
    """A whole game. Subclass it with the game's own types of fight and combatant."""

    actions: tuple[Action[Stage[FightT, CombatantT]], ...]
    strategy: Strategy[FightT, CombatantT]
    reading: Reading = Reading()
    inventory: Inventory[FightT, CombatantT] = Inventory()
    paper_columns: tuple[PaperColumn[FightT, CombatantT], ...] = ()
    improvised: str  # an example of a line that makes up a monster
    rolls_strangers = False  # its rules roll up an enemy that has only a name

    @abstractmethod
    def new_fight(self, rules: Rules, dice: Dice, log: list[LogLine] | None) -> FightT: ...

    @abstractmethod
    def example_lineup(self, rules: Rules) -> str:
        """A typed line-up that suits these options."""

    @abstractmethod
    def improvise(self, name: str, stats: Mapping[str, str], entry: Foe | None, dice: Dice) -> Foe:
        """A monster from typed stats such as {"hd": "2"}, on top of an entry if there is one."""

    @abstractmethod
    def vitals(self, fight: FightT, who: CombatantT) -> Vitals:
        """A combatant's row in the turn order."""

    @abstractmethod
    def buttons(self, fight: FightT, who: CombatantT) -> Sequence[PresetAction]:
        """A button for each of a combatant's weapons and powers. Its specials get their own."""

    def tick_move(self, who: CombatantT) -> None:
        """Tick off the turn's move, for one who has walked on a map."""

    def tick_whole_turn(
        self, stage: Stage[FightT, CombatantT], who: CombatantT, play: Callable[[], None]
    ) -> None:
        """Call `play`, which has tactics take a turn, and tick off what that uses of the turn."""
        play()

    def use_special(
        self, stage: Stage[FightT, CombatantT], who: CombatantT, special: ReadySpecial
    ) -> None:
        """Use a special that someone has chosen. A game adds what that takes of their turn."""
        stage.fight.use(who, special, ask_targets(stage, who, special))

    def all_buttons(self, fight: FightT, who: CombatantT) -> list[PresetAction]:
        """The game's buttons for a combatant, with one for each special and item it can use."""
        own = self.buttons(fight, who)
        attacks = [each for each in own if each.action in (ActionKey.ATTACK, ActionKey.POWER)]
        return [
            *attacks,
            *special_buttons(fight, who),
            *(each for each in own if each not in attacks),
        ]

    def turn_left(self, who: CombatantT) -> Sequence[str] | None:
        """What someone can still do this turn, in the game's words, if it counts that."""
        return None

    def due(self, fight: FightT, who: CombatantT) -> Sequence[PresetAction]:
        """The ways to settle a roll or a ruling that a PC owes, the usual one first."""
        return ()

    def suggestions(self, hero: Hero) -> Sequence[PresetAction]:
        """What the Party pane should point out about a PC, such as a level that is earned."""
        return ()

    def check_in_text(self, check: TextCheck) -> PresetAction | None:
        """The roll that a text's words ask for, or None if they are no check of this game."""
        return None

    def award(self, stage: Stage[FightT, CombatantT], heroes: Sequence[CombatantT]) -> None:
        """Give the PCs what they have earned, as a fight ends."""

    def wind_down(self, stage: Stage[FightT, CombatantT]) -> None:
        """End whatever lasts only as long as a fight."""


AnyGame = Game[Any, Any]


class CampaignView(CampaignRecords):
    """A campaign's records with its whole game, for code that reads and does not write."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self.game = game
        self.pictures = Pictures()

    @property
    def example_lineup(self) -> str:
        return self.game.example_lineup(self.rules)


class CampaignStage(Stage[Fight[Any], Combatant]):
    """The stage of any game, for the actions that all games share."""

    campaign: CampaignView
