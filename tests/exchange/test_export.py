import csv
import io
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmdesk.campaign.prep import edits
from gmdesk.core.notation.reading import Reading
from gmdesk.core.records.base import Effect
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import export
from gmdesk.exchange.documents import record_list
from gmdesk.exchange.formulas import guarded, unguarded
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.memory_campaign import MemoryCampaign
from gmdesk.exchange.parsed import SHEET_KINDS
from gmdesk.exchange.rows import Rows
from gmdesk.games import GAMES
from gmdesk.games.stripped_down.records.equipment import Mode, Weapon
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.hazards import Poison, Trap
from gmdesk.games.tiny_quest.records.powers import Power
from tests.exchange.entries import causes, unplaced
from tests.table import stripped_hero, tiny_hero, variant


def as_csv(campaign, kind, entries):
    return export.csv_bytes(export.table(campaign, kind, entries))


def as_json(campaign, _kind, entries):
    return record_list(campaign, entries)


def varied(game, kind):
    """Own copies of the built-in entries, or random ones, with awkward words."""
    catalog, random = game.catalogs[kind], Random(1)
    made = game.built_in(kind) or [catalog.random(random, game.default_rules) for _ in range(20)]
    entries = [
        replace(each, name=f"{n}. {each.name}", origin="own", id="") for n, each in enumerate(made)
    ]
    words = {"notes": ' "Hi", he said;\r\n-1\\\n', "tags": ("a, b", "=c"), "source": "x"}
    return [replace(entries[0], **words), *entries[1:]]


@pytest.mark.parametrize("kind", SHEET_KINDS)
@pytest.mark.parametrize("write", [as_csv, as_json])
def test_an_export_reads_back_unchanged(empty, bring, kind, write):
    entries = varied(empty.game, kind)
    plan = bring(empty, write(empty, kind, entries))
    assert (causes(plan), plan.parsed.remarks) == ([], [])
    assert unplaced(plan.added) == entries


@pytest.mark.parametrize("kind", SHEET_KINDS)
@pytest.mark.parametrize("write", [as_csv, as_json])
def test_a_game_that_brings_no_layouts_still_has_both_forms(game, kind, write):
    so_far = MemoryCampaign(variant(game, reading=Reading()))
    entries = varied(game, kind)
    parsed = Importer(so_far, {}).read(write(so_far, kind, entries).decode())
    assert [found.record for found in parsed.found] == list(
        map(Rows(so_far, kind).with_names, entries)
    )


@pytest.mark.parametrize("write", [as_csv, as_json])
def test_what_has_no_column_is_not_lost(quest, down, bring, write):
    ann = replace(
        tiny_hero("Ann", ring=Item("ring", of="DEX"), effects=(Effect(name="Damp"),), spent="A"),
        powers=(Power("B", 1, "Cleave"), Power("A", 2)),
        primary=Item("force", "Axe (Gran's)", 2),
    )
    imp = Monster(name="Imp", powers=(Power("C", 1, "Pinch"), Power("C", 2)))
    whip = Weapon(name="Laser whip", modes=(Mode(damage="3d4"),))
    bo = replace(stripped_hero("Bo"), primary=whip, thrown=(whip,))
    for campaign, entry in ((quest, ann), (quest, imp), (down, bo)):
        assert unplaced(bring(campaign, write(campaign, entry.kind, [entry])).added) == [entry]


WORDS = st.text(",;|\t\n\r\"' =-#a1é\\", max_size=30)


@given(st.lists(st.tuples(WORDS, WORDS, st.sampled_from([1, 400])), min_size=1, max_size=3))
def test_any_words_survive_a_csv_file(words):
    so_far = MemoryCampaign(GAMES["tiny-quest"])
    imps = [Monster(name=f"{name}i", notes=notes * times) for name, notes, times in words]
    parsed = Importer(so_far, {}).read(as_csv(so_far, Kind.MONSTER, imps).decode())
    assert [item.record for item in parsed.items] == imps


def test_a_cell_edited_in_the_spreadsheet_wins_over_more(quest, bring):
    imp = Monster(name="Imp", powers=(Power("C", 1, "Pinch"),))
    header, row = export.table(quest, Kind.MONSTER, [imp])
    row[header.index("Powers")] = "A x2"
    assert bring(quest, export.csv_bytes([header, row])).added[0].powers == (Power("A", 2),)


def test_a_chosen_trap_takes_its_poison_along(quest, new_table, bring):
    sap = edits.add(quest, Poison(name="Sap", ability="DEX"))
    trap = edits.add(quest, Trap(name="Thorn", poison=sap.id))
    other = new_table("tiny-quest", party=[]).campaign
    edits.add(other, Poison(name="Sap", dc=30))
    thorn, poison = bring(other, export.chosen_json(quest, [trap])).added
    assert (thorn.poison, poison.name) == (poison.id, "Sap (imported)")


def test_a_trap_without_its_poison_comes_with_a_warning(quest, bring):
    plan = bring(quest, "Name,Damage,Poison,Search,Disable\nThorn,1,Sap,10,10")
    assert plan.decisions[0].warnings == ["Its poison, “Sap”, is not in this campaign"]


def test_edited_json_needs_no_bookkeeping(quest, bring):
    body = {"name": "Imp", "hd": 2, "ac": 9, "endurance": 1, "powers": {"D": 2}}
    plan = bring(quest, json.dumps([body, body | {"powers": {"Z": 1}}, {"name": "Rat", "hd": 1}]))
    assert plan.added[0].powers == (Power("D", 2),)
    assert "must be one of A, B" in causes(plan)[0]
    assert causes(plan)[1] == "entry 3 (Rat): It has no ac or endurance."


@pytest.mark.parametrize("kind", SHEET_KINDS)
def test_a_template_imports_as_its_kind(empty, bring, kind):
    plan = bring(empty, export.csv_bytes(export.template(empty, kind), for_excel=True))
    assert causes(plan) == []
    assert {found.record.kind for found in plan.parsed.found} == {kind}


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", " =x", "\tx", "007", "3/4", "TRUE"])
def test_what_a_spreadsheet_would_change_is_guarded(text):
    _, [cell] = csv.reader(io.StringIO(export.csv_bytes([["Name"], [text]]).decode()))
    assert cell == f"'{text}"


@given(st.text("'=-+ 01x\t", max_size=5))
def test_the_guard_comes_off_exactly(text):
    assert unguarded(guarded(text)) == text


def test_numbers_stay_numbers():
    assert [guarded(text) for text in ("-1", "12", "1d6", "'Tis")] == ["-1", "12", "1d6", "'Tis"]


def test_a_line_of_the_other_game_that_cannot_be_scaled_is_reported(quest, down, bring):
    line = export.stat_line(down, GAMES["stripped-down"].built_in(Kind.MONSTER)[0])
    assert "It is written for Stripped Down." in causes(bring(quest, line))[0]
