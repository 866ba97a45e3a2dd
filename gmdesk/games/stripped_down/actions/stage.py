"""The stage with Stripped Down's types."""

from gmdesk.core.questions import Option
from gmdesk.core.stage import Stage
from gmdesk.games.stripped_down.equipment import STATS
from gmdesk.games.stripped_down.fight import StrippedFight
from gmdesk.games.stripped_down.fighter import Fighter

StrippedStage = Stage[StrippedFight, Fighter]
STAT_OPTIONS = [Option(name, name) for name in STATS]
