"""Saying how an encounter opens: the distance, an ambush, and the cue of each wave."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.maps.setting_out import where_pinned
from gmdesk.campaign.prep import edits
from gmdesk.campaign.prep.opening_text import AMBUSHES, cue_text, cues_of, distance_text, wave_text
from gmdesk.core.errors import UserError
from gmdesk.core.records.opening import Cue, Opening
from gmdesk.core.records.prep import Encounter
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.widgets.basics import MenuItems, pop_up
from gmdesk.ui.widgets.chips import Chip

_DISTANCES = (1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 24, 30, 48)
_ROUNDS = range(2, 11)


def opening_chips(desk: Desk, parent: QWidget, encounter: Encounter) -> list[Chip]:
    """A chip for each thing that can be said, which opens a menu of its choices."""
    opening = encounter.opening

    def setting(changed: Opening) -> Callable[[], object]:
        label = f"Change how {encounter.name} opens"
        return partial(edits.edit, desk.campaign, encounter, {"opening": changed}, label)

    def cues(wave: int) -> MenuItems:
        choices = [
            Cue(wave=wave),
            Cue(wave=wave, when="word"),
            *(
                Cue(wave=wave, when="bloodied", name=name)
                for name in _earlier(desk, encounter, wave)
            ),
            *(Cue(wave=wave, when="round", round=round_) for round_ in _ROUNDS),
        ]
        texts = (cue_text(cue) for cue in choices)
        return [
            (text[0].upper() + text[1:], setting(opening.with_cue(cue)))
            for text, cue in zip(texts, choices, strict=True)
        ]

    def chip(text: str, items: Callable[[], MenuItems], hint: str, is_set: bool) -> Chip:
        return Chip(text, lambda: pop_up(parent, items()), hint, is_set)

    def distances() -> MenuItems:
        return [(distance_text(n), setting(replace(opening, distance=n))) for n in _DISTANCES]

    def ambushes() -> MenuItems:
        return [(text, setting(replace(opening, ambush=side))) for side, text in AMBUSHES.items()]

    chips = []
    if not (where_pinned(desk.campaign, encounter).map or encounter.grid):
        hint = "How far apart the sides are. Close, everyone reaches everyone"
        chips.append(chip(distance_text(opening.distance), distances, hint, opening.distance > 1))
    chips.append(
        chip(AMBUSHES[opening.ambush], ambushes, "Who has a free round", bool(opening.ambush))
    )
    for cue in cues_of(encounter):
        choices = partial(cues, cue.wave)
        chips.append(chip(wave_text(cue), choices, "When it comes", cue.when != "fallen"))
    return chips


def _earlier(desk: Desk, encounter: Encounter, wave: int) -> list[str]:
    """The names of the enemies who are there before a wave."""
    try:
        groups = groups_of(desk.campaign, encounter)
    except UserError:
        return []
    return list(dict.fromkeys(g.monster.name for g in groups if g.wave < wave and not g.ally))
