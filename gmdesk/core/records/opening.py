"""How a fight opens, and how its monsters behave in it. All of this is gmdesk's own."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from gmdesk.core.records.values import Data, Name

# "nearest" stays on its foe; "attacker" turns on whoever hurt it last.
GoesFor = Literal["nearest", "anyone", "weakest", "attacker"]
# "kin" is when one of its kind falls, and "half" when half of its side has.
GivesUp = Literal["never", "bloodied", "kin", "half", "leader"]
Ambush = Literal["", "party", "enemies"]
MOST_DISTANCE = 99


class Cue(Data, frozen=True, kw_only=True):
    """When a wave comes. Any wave that is still to come does so once the enemies have fallen."""

    wave: Annotated[int, Meta(ge=1, le=99)]
    when: Literal["fallen", "round", "bloodied", "word"] = "fallen"
    round: Annotated[int, Meta(ge=1, le=99)] = 2
    name: Name = ""  # of the enemy who is bloodied; empty for any


class Opening(Data, frozen=True, kw_only=True):
    """How far apart the sides start when there is no map, who surprises whom, and the cues."""

    distance: Annotated[int, Meta(ge=1, le=MOST_DISTANCE)] = 1  # at 1, everyone reaches everyone
    ambush: Ambush = ""  # the side that has a free round
    cues: tuple[Cue, ...] = ()

    def cue_of(self, wave: int) -> Cue:
        return next((cue for cue in self.cues if cue.wave == wave), None) or Cue(wave=max(1, wave))

    def with_cue(self, cue: Cue) -> "Opening":
        others = (each for each in self.cues if each.wave != cue.wave)
        return replace(self, cues=(*others, cue))
