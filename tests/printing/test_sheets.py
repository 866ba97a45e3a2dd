import pytest
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.pages import Pages
from gmdesk.core.rulebook.sheets import changed_since_printed, sheet_digest
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from gmdesk.printing.jobs import JOBS
from tests.printing.heroes import laden_tiny_hero
from tests.printing.reader import printed
from tests.table import stripped_hero, tiny_hero, variant


def sheet_of(table, name, **options):
    return printed(table.campaign, "sheets", [table.hero(name)], **options)


def test_a_tiny_quest_sheet_has_its_totals_added(tiny):
    sheet = sheet_of(tiny, "Brakka")
    for expected in (
        "AC 17",
        "Force weapon Melee +6 +2 2 4",
        "Grace backup Melee +9 +5 1 2",
        "Combat (class) +8 +5 +4",
        "Knowledge +5 +2 +1",
        "Heavy blow (B) +5",
        "Search Subterfuge + MIND +1",
        "Roll d20 +8 against DC 15",
        "+1 to every skill and +1 Endurance",
        "crowbar",
    ):
        assert expected in sheet.text
    assert sheet.shapes("box") == 4 + 10 + 2  # damage, XP and power uses


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_laden_level_13_sheet_is_one_page(new_table, paper):
    sheet = printed(new_table("tiny-quest", [laden_tiny_hero()]).campaign, "sheets", paper=paper)
    assert len(sheet.pages) == 1
    assert not sheet.faults()
    for expected in (
        "Level 13",
        "Endurance 9",
        "Dawnbreaker (Grace) Melee +26 +22 1 2",
        "Charm (I) +24 DC 20: Charms a creature for 2 min",
        "Scroll: Unseen (G) +24",
        "Ring (STR)",
        "grappling hook",
        "Blessed (+1 to hit)",
        "Owes the reeve a bell.",
    ):
        assert expected in sheet.text


def test_a_stripped_down_sheet_draws_hearts_shields_and_bottles(stripped):
    thok, mab = sheet_of(stripped, "Thok"), sheet_of(stripped, "Mab")
    assert [thok.shapes(each) for each in ("heart", "shield", "bottle")] == [24, 9, 0]
    assert [mab.shapes(each) for each in ("heart", "shield", "bottle")] == [15, 2, 16]
    assert "Dagger 6+ 1 1 2d4+2" in sheet_of(stripped, "Pip").text
    assert "Level" not in thok.text


def test_thrown_stock_has_one_row_of_boxes(new_table):
    hero = stripped_hero("Pip", thrown=(replace(standard_weapon("Throwing Dagger"), stock=7),))
    sheet = printed(new_table("stripped-down", [hero]).campaign, "sheets")
    assert sheet.shapes("box") == 7 + 1 + 1  # and the buff's and the derp's


def test_a_sheet_is_fresh_or_as_the_character_stands(stripped):
    edits.edit(stripped.campaign, stripped.hero("Mab"), {"wounds": 4, "bottles_spent": 3})
    now, fresh = sheet_of(stripped, "Mab"), sheet_of(stripped, "Mab", fresh=True)
    assert (now.shapes("crossed heart"), now.shapes("crossed bottle")) == (4, 3)
    assert (fresh.shapes("heart"), fresh.shapes("bottle")) == (15, 16)


def test_a_sheet_obeys_and_names_a_house_rule(new_table):
    table = new_table("tiny-quest", [tiny_hero("Odo")])
    assert "House rules" not in sheet_of(table, "Odo").text
    edits.set_option(table.campaign, "drop", "reaches")
    sheet = sheet_of(table, "Odo")
    assert "A PC drops when damage reaches Endurance." in sheet.text
    assert sheet.shapes("box") == 3 + 10


def test_the_partys_sheets_leave_out_the_retired(table):
    first, *rest = table.campaign.party
    edits.edit(table.campaign, first, {"retired": True})
    marks = printed(table.campaign, "sheets").bookmarks
    assert marks[1:] == [(1, hero.name, page) for page, hero in enumerate(rest, 1)]


def test_a_large_partys_summary_has_everyone(table):
    first = table.campaign.party[0]
    table.add(*(replace(first, id="", name=f"Extra{n}z") for n in range(10)))
    summary = printed(table.campaign, "summary")
    assert not summary.lost(" ".join(hero.name for hero in table.campaign.party))
    assert not summary.faults()


def test_a_sheet_has_changed_only_when_a_fresh_one_would_differ(table):
    game, rules, hero = table.campaign.game, table.campaign.rules, table.campaign.party[0]
    assert not changed_since_printed(game, hero, rules)
    hero = replace(hero, printed=sheet_digest(game, hero, rules))
    assert not changed_since_printed(game, replace(hero, wounds=2), rules)
    assert changed_since_printed(game, replace(hero, strength=hero.strength + 1), rules)
    option = game.options[-1]
    assert changed_since_printed(game, hero, {**rules, option.key: list(option.choices)[1]})


def test_a_game_with_no_pages_of_its_own_prints_everything(sample):
    sample.game = variant(sample.game, pages=Pages())
    pages = {job: printed(sample, job) for job in JOBS if job != "cards"}
    for job in ("sheets", "summary"):
        assert all(hero.name in pages[job].text for hero in sample.party)
    assert "Weapon" in pages["blank"].text
    assert not pages["pack"].faults()
    sample.game = variant(sample.game, key="no rules written yet")
    assert printed(sample, "screen").text.startswith("GM screen")


def test_the_notes_of_a_weapon_that_is_handed_out_are_on_the_sheet(table):
    blank = table.campaign.game.catalogs[Kind.WEAPON].blank()
    table.add(replace(blank, name="Dawnblade", notes="Glows near [[Orc Grunt|orcs]]. %%Cursed.%%"))
    hero = table.campaign.party[0].name
    table.do("treasure", weapon="Dawnblade", taker=hero, amount=0, form="grace")
    sheet = printed(table.campaign, "sheets", [table.hero(hero)]).text
    assert ("Glows near orcs." in sheet, "Cursed" in sheet) == (True, False)


def test_what_a_pencil_can_write_in_flags_no_reprint(tiny, stripped):
    gains = {
        tiny: {"xp": 4, "loot": 3, "carried": [{"name": "Rope"}], "notes": "Owes a favour"},
        stripped: {"gear": [{"name": "Rope"}], "inventory": "A key", "wear": 2},
    }
    for table, values in gains.items():
        game, rules, hero = table.campaign.game, table.campaign.rules, table.campaign.party[0]
        table.edit(hero.name, printed=sheet_digest(game, hero, rules))
        assert not changed_since_printed(game, table.edit(hero.name, **values), rules)
    amulet = {"name": "Amulet", "bonuses": {"hearts": 2}}
    assert changed_since_printed(game, stripped.edit(hero.name, gear=[amulet]), rules)
