"""The keys of the actions that only Tiny Quest has."""

from enum import StrEnum


class TinyAction(StrEnum):
    DEFEND = "defend"
    BUY = "buy"
    EQUIP = "equip"
    BUY_WEAPON = "buy-weapon"
    BUY_GEAR = "buy-gear"
    AWARD = "award"
    LEVEL_UP = "level-up"
    CATCH_UP = "catch-up"
    LEARN = "learn"
    SEARCH = "search"
    DISABLE = "disable"
    FALL = "fall"
    EXPOSE = "expose"
    SHELTER = "shelter"
    ENDURE = "endure"
    WAIVE_SAVE = "waive-save"
    FIRST_AID = "first-aid"
    WAKE = "wake"
    SURVIVE = "survive"
    SPARE = "spare"
    DIE = "die"
