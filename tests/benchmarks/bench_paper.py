"""Printing: sheets, a pack and a deck of cards, directly, by the command line and in the window."""

import time

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Plan
from gmdesk.games import GAMES
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.pdf import Typesetting
from gmdesk.ui.paper.dialog import PrintDialog
from tests.benchmarks import campaigns
from tests.benchmarks.figures import Figure, elapsed_ms, median_ms, run_gmdesk
from tests.ui.driver import Driver


def typeset(campaign, job, chosen):
    return Typesetting(JOBS[job].document(campaign, chosen, fresh=False), "a4").finish()


def twenty_page_plan(campaign):
    """The sample's plan, with its scenes told over until the pack is that long."""
    plan = longer = campaign.all(Plan)[-1]
    while typeset(campaign, "pack", [longer]).page_count < 20:
        longer = replace(longer, scenes=longer.scenes + plan.scenes)
    return longer


def directly(campaign):
    party, plan = campaign.party, twenty_page_plan(campaign)
    yield "one sheet", median_ms(lambda: typeset(campaign, "sheets", party[:1])), 30
    yield (
        "each of the party's sheets",
        median_ms(lambda: typeset(campaign, "sheets", party)) / len(party),
        30,
    )
    yield "a 20-page pack", median_ms(lambda: typeset(campaign, "pack", [plan]), 5), 1000


def longest_step_ms(window, job):
    """From opening the dialog to its preview, and the longest that the window was held."""
    started = time.perf_counter()
    steps = [elapsed_ms(lambda: PrintDialog(window.desk, job).open())]
    while window.dialog.is_busy:
        steps.append(elapsed_ms(QApplication.processEvents))
    whole = (time.perf_counter() - started) * 1000
    window.press("Esc")
    return whole, max(steps)


def measure(folder):
    app = QApplication.instance() or QApplication([])
    for key, game in GAMES.items():
        campaign = campaigns.usual(folder / f"{key}.gmdesk", game)
        for name, value, goal in directly(campaign):
            yield Figure(f"{game.title}: {name}", value, at_most=goal)
        monsters = campaign.usable(Kind.MONSTER) * 1000
        few, many = (
            elapsed_ms(lambda n=n, c=campaign, m=monsters: typeset(c, "cards", m[:n]))
            for n in (200, 1000)
        )
        yield Figure(f"{game.title}: cards for 1,000 monsters", many)
        yield Figure(f"{game.title}: a card among 1,000, against 200", many / few / 5, "x", 1.3)
        command = ("print", campaign.path, "pack", "-o", folder / "pack.pdf")
        yield Figure(
            f"{game.title}: gmdesk print pack", median_ms(lambda c=command: run_gmdesk(*c), 3)
        )
        window = Driver(campaign, checks_models=False)
        for job in ("sheets", "pack"):
            yield Figure(
                f"{game.title}: window to the preview of the {job}", longest_step_ms(window, job)[0]
            )
        window.close()
    window = Driver(campaigns.large(folder / "large.gmdesk", game), checks_models=False)
    window.finish_chores()
    yield Figure(
        "Large campaign: window to the preview of the pack", longest_step_ms(window, "pack")[0]
    )
    whole, longest = longest_step_ms(window, "cards")
    yield Figure("Large campaign: window to the preview of 10,000 cards", whole)
    yield Figure("Large campaign: longest pause meanwhile", longest)
    window.close()
    app.processEvents()
