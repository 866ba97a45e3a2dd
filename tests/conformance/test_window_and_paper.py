"""Every game, the toy too, works in the window and on paper with nothing written for it there."""

from gmdesk.campaign.play import attempts
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Note, Scene
from gmdesk.core.rulebook.topics import topics
from gmdesk.printing.jobs import JOBS
from gmdesk.ui.shell.features import panes_of
from tests.printing.reader import printed
from tests.scenes import listing
from tests.ui.driver import rows_of


def test_every_pane_opens_and_a_new_entry_can_be_named(table, game, launch):
    gm = launch(table)
    for entry in panes_of(game):
        assert gm.pane(entry.key).isVisible()
        for kind in (kind for kind in entry.kinds if kind in game.catalogs):
            gm.desk.show(kind, next(iter(gm.campaign.records(kind))))
            gm.press("Ctrl+N")
            gm.type("Zed")
            gm.press("Esc")
            assert gm.entry(kind, "Zed")


def test_its_content_reaches_the_window(table, game, launch):
    gm = launch(table)
    rows = rows_of(gm.pane("bestiary").browser.list.table)
    assert any(row[0].startswith(game.built_in(Kind.MONSTER)[0].name) for row in rows)
    assert topics(game)[0].title in gm.pane("rules").card.toPlainText()
    assert gm.campaign.party[0].name != "Blank " + game.catalogs[Kind.CHARACTER].singular


def test_a_fight_can_be_played_by_keys(table, game, launch):
    gm = launch(table)
    gm.press("Ctrl+I")
    gm.type(f"{gm.campaign.example_lineup}\n")
    if not gm.campaign.running_fight.round:
        gm.press("Return")
    assert len(rows_of(gm.tracker.table)) == len(gm.order) > len(gm.campaign.party)
    while not gm[gm.active].is_hero:
        gm.press("Space")
    foe = gm.stage.fight.enemies[0].name
    lines = len(rows_of(gm.tracker.log.table))
    gm.press("A")
    gm.type(f"{gm.label(foe)}1\n")
    assert foe in rows_of(gm.tracker.log.table)[lines][1]
    gm.press("Esc", "D")
    gm.type(f"{gm.label(foe)}99!\n")
    gm.restart()
    assert not gm[foe].standing


def test_every_action_opens_in_the_window_or_says_why_not(table, game, launch):
    table.fight(table.campaign.example_lineup)
    gm = launch(table, checks_models=False)
    for action in attempts.actions_of(game).values():
        before = gm.campaign.play_state, gm.campaign.running_fight
        try:
            gm.desk.perform(action.key)
        except UserError as error:
            reason = str(error)
        else:
            reason = "."
            gm.settle()
            if gm.console.dialogue is not None:
                assert gm.console.prompt.text(), action.key
                gm.press("Esc")
            elif (gm.campaign.play_state, gm.campaign.running_fight) != before:
                gm.press("Ctrl+Z")
        assert reason.endswith("."), action.key
        assert (gm.campaign.play_state, gm.campaign.running_fight) == before, action.key


def test_every_job_prints(table):
    fight = Link(Kind.ENCOUNTER, table.entry("encounter", "Two waves").id)
    table.add(Note(name="Map", topic="handout"), *listing("Night", Scene(links=(fight,))))
    chosen = {"cards": [[*table.campaign.records(Kind.MONSTER).values()][-1]]}
    chosen["encounter"] = [table.entry("encounter", "Two waves")]
    pages = {job: printed(table.campaign, job, chosen.get(job)) for job in JOBS}
    assert all(each.text for each in pages.values())
    assert all("Newcomer" in pages[job].text for job in ("sheets", "summary", "pack"))
    assert all(chosen["cards"][0].name in pages[job].text for job in ("cards", "encounter", "pack"))
