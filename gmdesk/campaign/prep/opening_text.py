"""How an encounter opens, in words: the distance, an ambush, and the cue of each wave."""

from gmdesk.core.records.opening import Ambush, Cue
from gmdesk.core.records.prep import Encounter

AMBUSHES: dict[Ambush, str] = {
    "": "No ambush",
    "enemies": "The enemies ambush",
    "party": "The party ambushes",
}


def distance_text(squares: int) -> str:
    return "Starts close" if squares == 1 else f"Starts {squares} squares apart"


def cue_text(cue: Cue) -> str:
    return {
        "fallen": "when the last have fallen",
        "round": f"in round {cue.round}",
        "bloodied": f"when {cue.name or 'an enemy'} is bloodied",
        "word": "on my word",
    }[cue.when]


def cues_of(encounter: Encounter) -> list[Cue]:
    """The cue of each of its waves, in order."""
    waves = sorted({line.wave for line in encounter.slots if line.wave})
    return [encounter.opening.cue_of(wave) for wave in waves]


def wave_text(cue: Cue) -> str:
    return f"Wave {cue.wave} {cue_text(cue)}"


def opening_text(encounter: Encounter) -> str:
    """Sentences for whatever is not as usual, and for each wave. Often there are none."""
    opening, parts = encounter.opening, []
    if opening.distance > 1 and not (encounter.map or encounter.grid):
        parts.append(distance_text(opening.distance))
    if opening.ambush:
        parts.append(AMBUSHES[opening.ambush])
    parts += map(wave_text, cues_of(encounter))
    return " ".join(f"{part}." for part in parts)
