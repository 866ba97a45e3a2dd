"""Regenerates docs/pictures from the sample campaigns: python -m docs.scripts.take_pictures"""

import os
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.samples import create_sample, sample_name
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter, Plan
from gmdesk.core.records.squares import Square
from gmdesk.games import GAMES
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.pdf import Typesetting
from gmdesk.ui.base.worker import Worker
from gmdesk.ui.display.presenter import Presenter
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.form import FormEditor
from gmdesk.ui.widgets.specials_editor import SpecialBox
from tests.dungeon import swing, walk
from tests.ui.driver import Driver, run_until

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def open_sample(folder, key):
    game = GAMES[key]
    campaign = create_sample(folder / key, game, sample_name(game))
    page = pypdfium2.PdfDocument(sheets(campaign))[0]
    picture = page.render(scale=1.5).to_pil().quantize(method=Image.Quantize.FASTOCTREE)
    picture.save(PICTURES / f"sheet-{key}.png", optimize=True)
    return Driver(campaign, checks_models=False)


def sheets(campaign):
    document = JOBS["sheets"].document(campaign, campaign.party[-1:], fresh=True)
    return Typesetting(document, "a4").finish().pdf


def photograph(widget, name):
    """Save a picture of a widget, once any forecast in it has settled."""
    QTest.qWait(500)
    run_until(lambda: not any(each.is_busy for each in widget.findChildren(Worker)), seconds=1800)
    QTest.qWait(100)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def start(gm, encounter, *initiatives):
    """With these initiatives, in the order of joining."""
    gm.do("start", encounter=encounter.name)
    for who, total in zip(gm.stage.fight.turn_order, initiatives, strict=False):
        gm.do("set-initiative", raw={"target": who.id, "initiative": str(total)})
    gm.pane("combat").console.stop()


def preparing(gm):
    gm.pane("party")
    gm.press("Return")
    photograph(gm.window, "editor")
    gm.press("Esc")
    gm.desk.show(Kind.ENCOUNTER, "chapel")
    photograph(gm.window, "encounters")
    gm.desk.show(Kind.SCENE, "scene-mill")
    photograph(gm.window, "planner")
    gm.desk.show(Kind.PLAN, gm.campaign.all(Plan)[0].id)
    gm.click("Forecast")
    photograph(gm.dialog, "night")
    gm.press("Esc")

    gm.desk.show(Kind.MONSTER, "chief")
    bestiary = gm.pane("bestiary")
    bestiary.browser.edit()
    gm.settle()
    box = next(each for each in bestiary.findChildren(SpecialBox) if each.isVisible())
    box.open()
    QTest.qWait(100)
    form = next(each for each in bestiary.findChildren(FormEditor) if each.isVisible())
    form.verticalScrollBar().setValue(box.mapTo(form.widget(), box.rect().topLeft()).y() - 40)
    photograph(gm.window, "specials")
    bestiary.browser.stop_editing()


def fighting(gm):
    start(gm, gm.campaign.get(Encounter, "mill"), 12, 21, 6, 9, 17, 14, 8, 4, 3, 2, 1)
    foes = [who.name for who in gm.stage.fight.turn_order if not who.on_party_side]
    gm.do("attack", "11", target=foes[0], weapon="ranged")
    gm.next_turn()
    gm.do("attack", "19", target="Hild Anvilborn")
    gm.next_turn()
    gm.do("attack", "16", target="Sister Tansy")
    gm.next_turn()
    gm.do("power", "13", actor="Corvin Ash", power="F")
    walk(gm, "Hild Anvilborn", Square(19, 3))
    gm.press("F8")
    display = gm.desk.findChild(Presenter).window
    display.resize(1366, 740)
    photograph(display, "display")
    gm.do("toggle-grid")
    gm.pane("combat")
    gm.press("A", gm.label(foes[0]), "1", "4")
    gm.window.toast.hide()
    photograph(gm.window, "combat")


def tiny_quest(gm):
    preparing(gm)
    fighting(gm)


def stripped_down(gm):
    theme().choose("dark")
    gm.do("damage", target=gm.campaign.party[0].name, amount="7!")
    gm.do("damage", target=gm.campaign.party[-1].name, amount="4!")
    gm.pane("party")
    gm.press("Down", "Down", "Down")
    photograph(gm.window, "party")

    start(gm, gm.campaign.get(Encounter, "ballroom"))
    swing(gm, gm.campaign.get(Map, "deck").doors[2])
    gm.do("attack", "18 9", actor="Tock", target="The Purser")
    gm.press("F6", "+", "+")
    photograph(gm.window, "map")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(GMDESK_HOME=scratch, QT_QPA_PLATFORM="offscreen")
        app = QApplication(["gmdesk", "-style", "fusion"])
        PICTURES.mkdir(exist_ok=True)
        for game_key, take in (("tiny-quest", tiny_quest), ("stripped-down", stripped_down)):
            driver = open_sample(Path(scratch), game_key)
            take(driver)
            driver.close()
