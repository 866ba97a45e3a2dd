"""The stage with Tiny Quest's types, and the questions that its actions share."""

from gmdesk.core.play.questions import Option
from gmdesk.core.play.stage import Stage
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import Fighter
from gmdesk.games.tiny_quest.records.creatures import ABILITIES, SKILLS

TinyStage = Stage[TinyFight, Fighter]
SKILL_OPTIONS = [Option(name, name) for name in SKILLS]
ABILITY_OPTIONS = [Option(name, name) for name in ABILITIES]


def changeable_test(stage: TinyStage, usual: tuple[str, str]) -> tuple[str, str]:
    """A skill and an ability that the GM may change."""
    return (
        stage.answers.pick("skill", "Skill", "S", SKILL_OPTIONS, usual[0]),
        stage.answers.pick("ability", "Ability", "Y", ABILITY_OPTIONS, usual[1]),
    )
