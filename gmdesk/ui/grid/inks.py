"""The colours of a map: in each theme, and on the players' display."""

from collections.abc import Mapping

from gmdesk.campaign.maps.artwork import Ink
from gmdesk.ui.look.theme import DARK, theme

Inks = Mapping[Ink, str]  # as #rrggbb, or #aarrggbb

_LIGHT: Inks = {
    Ink.ROCK: "#ebe4d2",
    Ink.HALO: "#dcd2b9",
    Ink.HATCH: "#6d6350",
    Ink.FLOOR: "#fffdf6",
    Ink.SHADOW: "#24402f10",
    Ink.GRID: "#38504632",
    Ink.MARK: "#6d6350",
    Ink.WALL: "#2a241b",
    Ink.DOOR: "#fffdf6",
    Ink.TRACING: "#ff8a1f",
    Ink.SECRET: "#7a3fb0",
}
_DARK: Inks = {
    **_LIGHT,
    Ink.ROCK: "#131718",
    Ink.HALO: "#1e2526",
    Ink.HATCH: "#667370",
    Ink.FLOOR: "#30393a",
    Ink.SHADOW: "#48000000",
    Ink.GRID: "#30d8e0dc",
    Ink.MARK: "#a3aba9",
    Ink.WALL: "#dcd7c8",
    Ink.DOOR: "#30393a",
    Ink.SECRET: "#c9a2f0",
}
# What has been seen is a lit floor in the dark, whatever the theme.
IN_THE_DARK: Inks = {
    **_LIGHT,
    Ink.ROCK: "#0c0f0f",
    Ink.HALO: "#4b4536",
    Ink.HATCH: "#14110c",
    Ink.FLOOR: "#f3ebd6",
    Ink.WALL: "#17130d",
}


def inks_for(has_picture: bool) -> Inks:
    """The inks for a map: the theme's, except that over a picture they are the same in both."""
    return _DARK if theme().colors is DARK and not has_picture else _LIGHT
