"""The keys of the actions that only Stripped Down has."""

from enum import StrEnum


class StrippedAction(StrEnum):
    TICK = "tick"
    EQUIP = "equip"
    GIVE_WEAPON = "give-weapon"
    GIVE_GEAR = "give-gear"
    GIVE_SPELL = "give-spell"
    DERP = "derp"
    WEAR = "wear"
