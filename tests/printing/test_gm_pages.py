import pytest
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.opening import Cue, Opening
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Note, Scene, Treasure
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.core.rulebook.topics import topics
from gmdesk.games.tiny_quest.records.equipment import GearWare
from gmdesk.printing.encounter import encounter_sheet
from gmdesk.printing.jobs import JOBS
from gmdesk.printing.parts import MapFigure
from gmdesk.printing.pdf import Typesetting
from tests.printing.heroes import words
from tests.printing.reader import printed
from tests.scenes import listing


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_screen_the_rules_card_and_the_blank_are_one_page_each(table, paper):
    campaign = table.campaign
    for option in campaign.game.options:
        if option.house_rule:
            edits.set_option(campaign, option.key, list(option.choices)[1])
    pages = {job: printed(campaign, job, paper=paper) for job in ("screen", "rules", "blank")}
    for page in pages.values():
        assert len(page.pages) == 1
        assert not page.faults()
        assert all(rule in page.text for rule in campaign.game.house_rules(campaign.rules))
    for topic in topics(campaign.game):
        assert topic.title in pages["screen"].text
        assert topic.title in pages["rules"].text or not topic.players


def test_the_screen_has_the_prices_with_the_campaigns_own(tiny):
    tiny.add(GearWare(name="Folding boat", price=7))
    screen = printed(tiny.campaign, "screen")
    assert "Enchanted armor +2 AC 10" in screen.text
    assert "Folding boat 7" in screen.text


def test_cards_cover_the_bestiary_traps_and_poisons(sample):
    cards = printed(sample, "cards")
    for kind in (Kind.MONSTER, Kind.TRAP, Kind.POISON):
        assert all(entry.name in cards.text for entry in sample.usable(kind))
    assert [name for _, name, _ in cards.bookmarks] == ["Bestiary", "Traps", "Poisons"]
    assert cards.text.count("continued") == (sample.game.key == "stripped-down")  # its boss


def test_a_long_card_goes_on_to_another_under_its_name(table):
    monster = table.campaign.usable(Kind.MONSTER)[0]
    [long] = table.add(replace(monster, name="Windbag", notes=words("lore", 900)))
    cards = printed(table.campaign, "cards", [long])
    assert not cards.lost(long.notes)
    assert cards.text.count("Windbag") == cards.text.count("continued") + 1 > 2
    assert not cards.faults()


def test_progress_rises_page_by_page_to_the_end(sample):
    job = JOBS["cards"]
    typeset = Typesetting(job.document(sample, job.named(sample, ())[:20], fresh=True), "a4")
    assert list(typeset.steps()) == [0.4, 0.8, 1]


def ambush(table):
    first, second = table.campaign.usable(Kind.MONSTER)[:2]
    slots = (
        EncounterLine(monster=second.id, wave=1, squares=(Square(0, 0),)),
        EncounterLine(monster=first.id, count=2, squares=(Square(3, 1, 6), None)),
        EncounterLine(
            monster=first.id, changes={"name": "Lurker"}, hidden=True, squares=(Square(4, 4),)
        ),
    )
    squares = {table.campaign.party[1].id: Square(1, 2, 2)}
    return table.add(
        Encounter(name="Ambush", slots=slots, grid=GridSize(6, 5), hero_squares=squares)
    )[0]


def test_an_encounter_sheet_has_the_letters_that_the_tracker_gives(table):
    sheet = printed(table.campaign, "encounter", [ambush(table)])
    table.do("start", encounter="Ambush")
    assert len(table.stage.fight.turn_order) == 7
    for who in table.stage.fight.turn_order:
        assert f"{who.seat.label} {who.name}" in sheet.text
    assert "(wave 1)" in sheet.text
    assert "Lurker (hidden)" in sheet.text
    assert not sheet.faults()


def test_an_encounter_sheet_says_how_it_opens_and_when_its_waves_come(table):
    opening = Opening(distance=6, ambush="enemies", cues=(Cue(wave=1, when="round", round=3),))
    encounter = replace(ambush(table), grid=None, opening=opening)
    text = printed(table.campaign, "encounter", [encounter]).text
    assert "Starts 6 squares apart. The enemies ambush. Wave 1 in round 3." in text


def test_an_encounter_sheet_prints_the_grid(table):
    encounter = ambush(table)
    [board] = [
        each.board for each in encounter_sheet(table.campaign, encounter) if type(each) is MapFigure
    ]
    assert {(each.label, each.square, each.friendly, each.hidden) for each in board.tokens} > {
        ("b", Square(1, 2, 2), True, False),
        ("e", Square(3, 1, 6), False, False),
        ("z", Square(4, 4), False, True),
        ("g", Square(0, 0), False, False),
    }
    assert sorted(token.label for token in board.tokens) == list("abcdefgz")
    assert "6 x 5 squares" in printed(table.campaign, "encounter", [encounter]).text
    assert (
        "squares:" not in printed(table.campaign, "encounter", [replace(encounter, grid=None)]).text
    )


def test_a_changed_monster_is_not_credited_to_the_author(tiny):
    troll = EncounterLine(monster=tiny.entry("monster", "Troll").id)
    slots = (troll, replace(troll, changes={"name": "Old Gran", "hd": 9}))
    text = printed(tiny.campaign, "encounter", [Encounter(slots=slots)]).text
    assert (text.count("HD"), text.count("From the rules")) == (2, 1)


def test_each_enemy_has_a_row_of_boxes(new_table):
    table = new_table("tiny-quest", [])
    slots = (EncounterLine(monster=table.entry("monster", "Troll").id, count=3),)
    assert printed(table.campaign, "encounter", [Encounter(slots=slots)]).shapes("box") == 3 * 4


def test_the_largest_encounter_is_printed_whole(table):
    monster = table.campaign.usable(Kind.MONSTER)[0]
    horde = Encounter(
        name="Horde", slots=(EncounterLine(monster=monster.id, count=296),), grid=GridSize(100, 100)
    )
    sheet = printed(table.campaign, "encounter", [horde])
    assert all(f"{monster.name} {number} " in sheet.text for number in range(1, 297))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sample_pack_is_bookmarked_and_its_contents_are_right(sample, paper):
    pack = printed(sample, "pack", paper=paper)
    marks = {name: page for _, name, page in pack.bookmarks}
    wanted = [each.name for each in (*sample.all(Encounter), *sample.party)]
    for name in (*wanted, "GM screen", "Party summary"):
        assert name in pack.pages[marks[name] - 1]
        assert f"{name} {marks[name]} " in pack.pages[0]
    assert "[[" not in pack.text
    assert not pack.warning
    assert not pack.faults()


def test_a_pack_holds_what_the_latest_plan_refers_to_and_no_more(tiny):
    trap, scroll = tiny.entry("trap", "Poisoned Arrow Trap"), tiny.entry("gear", "Power Scroll")
    tiny.add(
        Note(name="Mira", topic="person", text="Keeps a [[troll]] at [[The Mill]]."),
        Note(name="The Mill", topic="place", text="Damp, and far from [[The Moon]]."),
        Note(name="The Moon", text="Cheese."),
        Note(name="Letter", topic="handout", text="Come at once."),
        *listing("Last week", Scene(text="Stale.")),
    )
    scene = Scene(
        name="Arrival",
        text="[[Mira]] hands over the [[Letter]].",
        links=(Link(Kind.TRAP, trap.id),),
        treasure=(Treasure(name="Purse", amount=3, item=Link(Kind.GEAR, scroll.id)),),
    )
    tiny.add(*listing("Tonight", scene))
    pack = printed(tiny.campaign, "pack")
    for expected in (
        "Keeps a",
        "Damp",
        "Troll",
        "Deathblade",
        "Power Scroll, 3 Loot",
        "One use of one",
    ):
        assert expected in pack.text
    assert "Stale" not in pack.text
    assert "Cheese" not in pack.text
    [handout] = [page for page in pack.pages if "Come at once." in page]
    assert "Mira" not in handout


def test_the_gm_screen_leaves_out_what_the_setting_lacks(stripped):
    stripped.set_option("genre", "sci-fi")
    text = printed(stripped.campaign, "screen").text.lower()
    assert "science fiction weapons" in text
    assert "fantasy weapons" not in text
