"""Regenerates docs/pictures from the sample campaigns: python -m docs.scripts.take_pictures"""

import os
import tempfile
from pathlib import Path

import pypdfium2
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.samples import sample_name, sample_records
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.games import GAMES
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.pdf import Typesetting
from gmdesk.ui.display.presenter import Presenter
from gmdesk.ui.look.theme import theme
from tests.ui.driver import Driver

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def open_sample(folder, key):
    game = GAMES[key]
    campaign = Campaign.create(folder / key, game, sample_name(game), sample_records(game))
    page = pypdfium2.PdfDocument(sheets(campaign))[0]
    page.render(scale=1.5).to_pil().quantize(64).save(PICTURES / f"sheet-{key}.png", optimize=True)
    return Driver(campaign, checks_models=False)


def sheets(campaign):
    document = JOBS["sheets"].document(campaign, campaign.party[-1:], fresh=True)
    return Typesetting(document, "a4").finish().pdf


def photograph(widget, name, wait_ms=300):
    QTest.qWait(wait_ms)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def start(gm, encounter, *initiatives):
    """With these initiatives, in the order of joining."""
    gm.do("start", encounter=encounter.name)
    for who, total in zip(gm.stage.fight.turn_order, initiatives, strict=False):
        gm.do("set-initiative", raw={"target": who.id, "initiative": str(total)})
    gm.pane("combat").console.stop()


def tiny_quest(gm):
    _, mill, chapel = gm.campaign.all(Encounter)
    gm.press("Return")
    photograph(gm.window, "editor")
    gm.press("Esc")
    gm.desk.show(Kind.ENCOUNTER, chapel.id)
    photograph(gm.window, "encounters", wait_ms=12_000)
    gm.pane("planner")
    gm.press("Down", "Down", "Down")
    photograph(gm.window, "planner")

    start(gm, mill, 12, 21, 6, 9, 17, 14, 8, 4, 3, 2, 1)
    foes = [who.name for who in gm.stage.fight.turn_order if not who.on_party_side]
    gm.do("attack", "11", target=foes[0], weapon="ranged")
    gm.next_turn()
    gm.do("attack", "19", target="Corvin Ash")
    gm.next_turn()
    gm.do("attack", "16", target="Finch")
    gm.next_turn()
    gm.do("power", "13", actor="Corvin Ash", power="F")
    gm.press("A", gm.label(foes[0]), "1", "4")
    photograph(gm.window, "combat")

    gm.press("Esc", "Ctrl+E", "Return", "Return")
    start(gm, chapel, 12, 21, 6, 9, 17, 14, 8, 4, 3, 2)
    gm.do("attack", "12", target="Grask", weapon="ranged")
    gm.press("F8")
    display = gm.desk.findChild(Presenter).window
    display.resize(1366, 740)
    photograph(display, "display")


def stripped_down(gm):
    theme().choose("dark")
    gm.do("damage", target=gm.campaign.party[0].name, amount="7!")
    gm.do("damage", target=gm.campaign.party[-1].name, amount="4!")
    gm.pane("party")
    gm.press("Down", "Down", "Down")
    photograph(gm.window, "party")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(GMDESK_HOME=scratch, QT_QPA_PLATFORM="offscreen")
        app = QApplication(["gmdesk", "-style", "fusion"])
        PICTURES.mkdir(exist_ok=True)
        for game_key, take in (("tiny-quest", tiny_quest), ("stripped-down", stripped_down)):
            driver = open_sample(Path(scratch), game_key)
            take(driver)
            driver.close()
