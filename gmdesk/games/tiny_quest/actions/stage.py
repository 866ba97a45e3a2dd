"""The stage with Tiny Quest's types, and the questions that its actions share."""

from gmdesk.core.questions import Option
from gmdesk.core.stage import Stage
from gmdesk.games.tiny_quest.creatures import ABILITIES, SKILLS
from gmdesk.games.tiny_quest.fight import TinyFight
from gmdesk.games.tiny_quest.fighter import Fighter

TinyStage = Stage[TinyFight, Fighter]
SKILL_OPTIONS = [Option(name, name) for name in SKILLS]
ABILITY_OPTIONS = [Option(name, name) for name in ABILITIES]


def changeable_test(stage: TinyStage, usual: tuple[str, str]) -> tuple[str, str]:
    """A skill and an ability that the GM may change."""
    return (
        stage.ask.pick("skill", "Skill", "S", SKILL_OPTIONS, usual[0]),
        stage.ask.pick("ability", "Ability", "Y", ABILITY_OPTIONS, usual[1]),
    )
