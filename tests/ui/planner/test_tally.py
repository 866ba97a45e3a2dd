from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine


def open_table(gm):
    gm.desk.commands.run("from-paper")
    gm.settle()
    return gm.dialog


def test_tiny_quest_in_one_pass_and_one_undo(gm):
    before = gm.campaign.party
    open_table(gm)
    gm.type("2\nb\n3\n1\n1")
    gm.click("Update the party")
    brakka, wren, *rest = gm.campaign.party
    assert (brakka.wounds, brakka.spent, brakka.xp, brakka.loot) == (2, "B", 3, before[0].loot + 1)
    assert (wren.wounds, rest) == (1, before[2:])
    assert [line.text for line in gm.campaign.all(JournalLine)] == [
        "Brakka gains 3 XP",
        "Brakka gains 1 Loot",
    ]
    gm.press("Ctrl+Z")
    assert (gm.campaign.party, gm.campaign.all(JournalLine)) == (before, [])


def test_stripped_down_down_a_column(launch, stripped):
    gm = launch(stripped)
    open_table(gm)
    gm.type("4")
    gm.press("Down")
    gm.type("3\n\n\n")
    gm.press("Tab", "Tab")
    gm.type("Rope")
    gm.click("Update the party")
    assert (gm["Thok"].left(), gm["Pip"].left(), gm.hero("Pip").gear[-1].name) == (4, 3, "Rope")


def test_a_bad_cell_is_named_and_nothing_is_lost(launch, table):
    gm = launch(table)
    before = gm.campaign.party
    dialog = open_table(gm)
    gm.type("1")
    gm.press("Down")
    gm.type("lots")
    gm.click("Update the party")
    [bad] = [cell for cell in dialog.cells.values() if cell.property("wrong")]
    assert (bad.text(), bad.hasFocus(), gm.campaign.party) == ("lots", True, before)
    assert before[1].name in dialog.problem.text()
    assert "“lots”" in dialog.problem.text()
    gm.type("2")
    assert not dialog.problem.text()
    gm.click("Update the party")
    changed = [old != new for old, new in zip(before, gm.campaign.party, strict=True)]
    assert changed == [True, True, False, False]


def test_escape_asks_before_throwing_typing_away(gm):
    before = gm.campaign.party
    dialog = open_table(gm)
    gm.type("2")
    gm.press("Esc")
    assert dialog.isVisible()
    gm.click("Discard")
    assert (gm.dialog, gm.campaign.party) == (None, before)


def with_companion(gm):
    kind = gm.desk.game.catalogs[Kind.COMPANION]
    return edits.add(gm.campaign, replace(kind.blank(), name="Biscuit"))


def test_a_companion_has_a_row_without_xp_or_loot(gm):
    with_companion(gm)
    dialog = open_table(gm)
    cells = [cell.accessibleName() for cell in dialog.cells.values()]
    assert cells[-2:] == ["Biscuit, Damage", "Biscuit, Powers spent"]
    gm.press("Down", "Down", "Down", "Down", "Up", "Down")
    gm.type("1")
    gm.click("Update the party")
    assert [each.wounds for each in gm.campaign.members] == [0, 0, 0, 0, 1]


def test_a_stripped_down_companion_takes_its_hearts_from_paper(launch, stripped):
    gm = launch(stripped)
    with_companion(gm)
    open_table(gm)
    gm.press("Down", "Down", "Down", "Down")
    gm.type("3")
    gm.click("Update the party")
    assert gm["Biscuit"].left() == 3
