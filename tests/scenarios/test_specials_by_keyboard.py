"""Specials, driven by keys in the real window."""

import pytest

from tests.specials import add_monster, ready_made


@pytest.fixture
def gm(tiny, launch):
    """A Horror (+9, END 9) has the turn. Wren has AC 15 and +1 to a STR save."""
    specials = (ready_made("tiny-quest", name) for name in ("Paralysing touch", "Regeneration"))
    add_monster(tiny, "Horror", *specials, hd=9, endurance=9)
    tiny.fight("horror @30", 20, 19, 18, 17)
    gm = launch(tiny)
    gm.pane("combat")
    return gm


def test_a_save_is_typed_after_the_attack_and_one_undo_takes_both_back(gm):
    gm.press("A", gm.label("Wren"))
    gm.type("6 11\n")
    assert (gm["Wren"].wounds, gm.effects("Wren")) == (1, ["Paralysed"])
    gm.press("Ctrl+Z")
    assert (gm["Wren"].wounds, gm.effects("Wren")) == (0, [])


def test_one_key_switches_a_special_off(gm):
    gm.press("A", gm.label("Wren"))
    gm.type("6")
    gm.press("X", "Return")
    assert (gm["Wren"].wounds, gm.effects("Wren")) == (1, [])


def test_a_specials_switch_names_whom_it_falls_on(gm):
    gm.press("A", gm.label("Wren"))
    gm.type("6")
    labels = [each.label for each in gm.console.dialogue.shown.answers.switches]
    assert "Horror: Paralysing touch on Wren" in labels


def test_a_special_that_needs_no_roll_needs_no_key(gm):
    gm.press("D", gm.label("Horror"))
    gm.type("2\n")
    gm.press(*["Space"] * 5)
    assert (gm.active, gm["Horror"].wounds) == ("Horror", 1)
