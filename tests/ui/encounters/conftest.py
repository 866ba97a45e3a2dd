import pytest

from gmdesk.forecast import balance, playing


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(playing, "FIGHTS", 40)
    monkeypatch.setattr(balance, "FIGHTS", 40)
    monkeypatch.setattr(balance, "PROPOSALS", 2)
    monkeypatch.setattr(balance, "_SAMPLES", (16, 40, 120))


@pytest.fixture
def building(launch):
    """Opens the Encounters pane on a table and types a line-up. Gives the driver and the pane."""

    def build(table, line=""):
        gm = launch(table)
        pane = gm.pane("encounters")
        if line:
            pane.details.prompt.setText(line)
            gm.press("Return")
        return gm, pane

    return build
