"""The stage with Stripped Down's types."""

from gmdesk.core.play.questions import Option
from gmdesk.core.play.stage import Stage
from gmdesk.games.stripped_down.engine.fight import StrippedFight
from gmdesk.games.stripped_down.engine.fighter import Fighter
from gmdesk.games.stripped_down.records.equipment import STATS

StrippedStage = Stage[StrippedFight, Fighter]
STAT_OPTIONS = [Option(name, name) for name in STATS]
