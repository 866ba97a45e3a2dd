"""Maps on paper."""

import pypdfium2
import pytest
from reportlab import rl_config

from gmdesk.campaign.maps.key import pin_new_scene
from gmdesk.campaign.prep import edits
from gmdesk.cli import main
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Pin
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Plan
from gmdesk.core.records.specials import Special
from gmdesk.core.records.squares import Square
from tests.dungeon import HALL_DOOR, dungeon, enter, painted, swing, twin_dungeons
from tests.printing.reader import Printed
from tests.specials import add_monster


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """Runs `gmdesk print`, with no date in the file so that equal pages are equal bytes."""
    monkeypatch.setattr(rl_config, "invariant", 1)

    def run(table, *words):
        output = tmp_path / "out.pdf"
        assert main(["print", str(table.campaign.path), *words, "-o", str(output)]) == 0
        return output.read_bytes()

    return run


def test_the_gms_map_has_its_key(table, printed):
    table.add(twin_dungeons(table)[1])
    [page] = Printed(printed(table, "maps")).pages
    assert "1 C3 A silver key Treasure" in " ".join(page.split())


def test_the_pack_has_the_map_that_its_scenes_are_pinned_to_and_the_traps_on_it(table, printed):
    trap = table.campaign.usable(Kind.TRAP)[0]
    pins = (Pin(x=9, y=3, link=Link(Kind.TRAP, trap.id)),)
    map_, _ = table.add(dungeon(pins=pins), dungeon(name="Elsewhere", pins=pins))
    scene = pin_new_scene(table.campaign, map_, (2, 2))
    table.add(Plan(name="Tonight", scenes=(scene.id,)))
    pack = Printed(printed(table, "pack"))
    [keyed] = [page for page in pack.pages if "2 C3 Scene at C3 Scene" in page]
    assert "The Barrow" in keyed
    assert "Elsewhere" not in pack.text
    assert sum(trap.name in page for page in pack.pages) == 2


@pytest.mark.parametrize("has_a_picture", [False, True])
@pytest.mark.parametrize("flags", [(), ("--tiles",)])
def test_the_players_pdf_is_the_same_whatever_is_unseen(new_table, printed, has_a_picture, flags):
    files = []
    for has_secrets in (False, True):
        table = new_table("tiny-quest")
        edits.edit(table.campaign, table.campaign.settings, {"name": "Vale"})
        enter(table, twin_dungeons(table, has_a_picture)[has_secrets])
        files.append(printed(table, "maps", "--players", *flags))
    assert files[0] == files[1]
    swing(table, HALL_DOOR)
    assert printed(table, "maps", "--players", *flags) != files[1]


def test_a_map_not_yet_played_is_printed_whole_but_for_what_a_secret_door_hides(new_table, printed):
    files = []
    for map_ in (dungeon(), dungeon(with_vault=False), dungeon(with_vault=False, crypt_depth=9)):
        table = new_table("tiny-quest")
        edits.edit(table.campaign, table.campaign.settings, {"name": "Vale"})
        table.add(map_)
        files.append(printed(table, "maps", "--players"))
    assert files[0] == files[1] != files[2]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_tiles_have_one_inch_to_a_square(tiny, printed, paper):
    tiny.add(painted(tiny, dungeon(floor=()), "#808080"))
    pdf = printed(tiny, "maps", "--tiles", "--paper", paper)
    pages = Printed(pdf).pages
    assert len(pages) == 1 + 4 * 2  # 24 x 14 squares, in tiles of 7 x 9
    assert "V10 to X14" in pages[-1]
    with pypdfium2.PdfDocument(pdf) as document:
        [picture] = document[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        assert (picture.get_matrix().a, picture.get_matrix().d) == (7.25 * 72, 9.25 * 72)


def test_everyone_in_an_encounter_gets_a_round_token_and_a_two_faced_one(table, printed):
    monster = table.campaign.usable(Kind.MONSTER)[0]
    slots = (EncounterLine(monster=monster.id, count=2),)
    table.add(Encounter(name="Ford %%ambush%%", slots=slots))
    [page] = Printed(printed(table, "tokens")).pages
    assert "ambush" not in page
    assert page.count(f"{monster.name} 2") == 3


@pytest.mark.parametrize(("uses", "coming"), [(1, 2), (0, 6)])
def test_there_are_tokens_for_those_who_may_be_summoned(table, printed, uses, coming):
    add_monster(table, "Gnat")
    calls = Special(summon="2 Gnat", uses=uses), Special(summon="No such beast")
    hag = add_monster(table, "Hag", *calls)
    table.add(Encounter(name="Ford", slots=(EncounterLine(monster=hag.id),)))
    text = " ".join(Printed(printed(table, "tokens")).pages)
    assert text.count("Gnat") == 3 * coming


def test_the_flags_of_maps_are_refused_for_other_pages(tiny, tmp_path, capsys):
    output = tmp_path / "out.pdf"
    assert main(["print", str(tiny.campaign.path), "pack", "--players", "-o", str(output)]) == 1
    assert "only for printing maps" in capsys.readouterr().err
    assert not output.exists()


def test_the_gms_map_marks_the_entrance_and_explains_only_its_own_marks(table, printed):
    table.add(dungeon(entrance=Square(2, 2), doors=(), difficult=(), blocked=()))
    text = Printed(printed(table, "maps")).text
    assert text.split().count("IN") == 2
    assert "IN is where the party comes in." in text
    assert "secret door" not in text
    assert "IN" not in Printed(printed(table, "maps", "--players")).text.split()
