"""Two campaigns differ only in what has not been seen, and the players' display cannot tell."""

import pytest

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.squares import Square
from tests.dungeon import (
    AT_THE_DOOR,
    HALL_DOOR,
    IN_THE_CRYPT,
    dungeon,
    enter,
    painted,
    swing,
    twin_dungeons,
    walk,
)
from tests.ui.screens import display, pixels


def frames(gm, map_, lurkers):
    """What the display shows at each step of an evening in the hall."""
    monster, leader = gm.campaign.usable(Kind.MONSTER)[0].id, gm.campaign.party[0].name
    lines = [EncounterLine(monster=monster, squares=(Square(1, 1),))]
    if lurkers:
        lines.append(EncounterLine(monster=monster, count=2, squares=(Square(3, 7), IN_THE_CRYPT)))
    gm.press("F8")
    map_ = enter(gm, map_)
    gm.add(Encounter(name="Guards", map=map_.id, slots=tuple(lines)))
    yield pixels(gm)
    walk(gm, leader, AT_THE_DOOR, together=True)
    yield pixels(gm)
    swing(gm, HALL_DOOR)
    gm.campaign.undo()
    yield pixels(gm)
    gm.restart()
    gm.press("F8")
    yield pixels(gm)
    gm.do("start", encounter="Guards")
    yield pixels(gm)


def test_unseen_rooms_creatures_pins_and_secret_doors_change_no_pixel(game, new_table, launch):
    seen = []
    for has_secrets in (False, True):
        table = new_table(game.key)
        gm = launch(table)
        seen.append(list(frames(gm, twin_dungeons(table)[has_secrets], has_secrets)))
        gm.press("Shift+F8")
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][1]


def test_the_display_is_given_only_the_seen_pixels_of_a_picture(table, launch):
    enter(table, painted(table, dungeon(), unseen_colour="#ff00ff"))
    gm = launch(table)
    gm.press("F8")

    def is_pink_somewhere():
        given = display(gm).revealed.image
        spots = ((x, y) for x in range(0, given.width(), 3) for y in range(0, given.height(), 3))
        return any(given.pixelColor(*each).name() == "#ff00ff" for each in spots)

    assert not is_pink_somewhere()
    swing(gm, HALL_DOOR)
    assert is_pink_somewhere()


def test_at_one_inch_a_square_the_map_stays_still_as_more_is_seen(table, launch):
    enter(table, dungeon())
    gm = launch(table)
    gm.press("F8", "F8")
    gm.dialog.squares.activated.emit(gm.dialog.squares.findData("50"))
    gm.press("Esc")
    window = display(gm)
    before = window.frame_for(window.shown).lens
    diagonal = sum(each**2 for each in window.screen().size().toTuple()) ** 0.5
    assert before.side == pytest.approx(diagonal / 50)
    swing(gm, HALL_DOOR)
    walk(gm, gm.campaign.party[0].name, Square(8, 3))
    gm.fight(gm.campaign.example_lineup)
    assert window.frame_for(display(gm).shown).lens == before
