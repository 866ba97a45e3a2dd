from tests.scenarios.cast import ambush
from tests.ui.screens import display, pixels


def test_a_hidden_thief_acts_and_not_a_pixel_of_the_display_changes(new_table, launch):
    plain = launch(ambush(new_table, "orc grunt @9, orc grunt @7"))
    plain.press("Ctrl+G", "F8")
    on_miras_turn = pixels(plain)
    plain.press("Space")
    on_brams_turn = pixels(plain)
    assert on_brams_turn != on_miras_turn
    plain.press("Ctrl+W")

    gm = launch(ambush(new_table, "halfling thief hidden @15, orc grunt @9, orc grunt @7"))
    gm.press("Ctrl+G", "F8")
    assert [each.label for each in display(gm).shown.figures] == list("abcd")
    assert pixels(gm) == on_miras_turn
    gm.press("Space")
    assert gm.active == "Halfling Thief"
    assert pixels(gm) == on_miras_turn
    thief = gm.label("Halfling Thief")
    for keys in (
        ("G", "Down", "Left", "E", "Esc"),
        ("A", gm.label("Bram"), "1", "Return"),
        ("D", thief, "1", "Return"),
        ("C", thief, "X", "Return"),
    ):
        step = gm.campaign.undo_label
        gm.press(*keys)
        assert gm.campaign.undo_label != step
        assert pixels(gm) == on_miras_turn
    gm.press("Space")
    assert pixels(gm) == on_brams_turn
    gm.press("U", thief, "Return")
    assert "Halfling Thief" in [each.name for each in display(gm).shown.figures]
