from gmdesk.ui.widgets.chips import Chip, Chips


def test_a_chip_too_long_for_its_row_keeps_its_key_and_fits(qtbot):
    chips = Chips("Options")
    qtbot.addWidget(chips)
    chips.resize(220, 40)
    chips.show_chips([Chip("The Drowned Abbot of Saltmarrow: Brine wave [B]", print)])
    [button] = chips.buttons
    assert button.text().endswith("[B]")
    assert button.sizeHint().width() <= 220
    assert "Saltmarrow" in button.toolTip()
