import csv
import io
import zipfile
from datetime import date

import pytest
from msgspec.structs import replace
from openpyxl import Workbook

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import parsed
from gmdesk.exchange.decoding import code_page_taken
from gmdesk.exchange.parsed import KindNeededError
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.powers import Power
from tests.exchange.entries import DATA, causes, unplaced
from tests.table import sample_enemies, sample_party

PLAYERS = ["Ana", "Ben", "Chloé", "Dev"]
PARTY = (DATA / "tiny-quest-party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(PARTY)))
MONSTERS = "Name,HD,AC,END,Damage,Powers\n"


def quest_party():
    heroes = zip(sample_party("tiny-quest"), PLAYERS, strict=True)
    return [replace(hero, player=player) for hero, player in heroes]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


UNTIDY = {
    "clean": PARTY.encode(),
    "German Excel": (DATA / "messy" / "party-from-excel.csv").read_bytes(),
    "cp1252": PARTY.encode("cp1252"),
    "BOM": PARTY.encode("utf-8-sig"),
    "Unicode text": written(ROWS, delimiter="\t").encode("utf-16"),
    "pasted": written(ROWS, delimiter="\t"),
    "old Mac lines": PARTY.replace("\n", "\r").encode(),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "reversed columns": written(row[::-1] for row in ROWS),
    "spaces": written([f" {cell}\u00a0" for cell in row] for row in ROWS),
    "title and gaps": "Our party, level 1\n\n" + PARTY.replace("\nOdo", "\n,,,\n\nOdo"),
    "extra column": written([*row, "Snacks" if row is ROWS[0] else "crisps"] for row in ROWS),
    "decimals and dashes": PARTY.replace(",4,", ",4.0,").replace("-1", "\u22121"),
    "fenced": f"```csv\n{PARTY}```\n",
    "full stops": PARTY.replace("Force,", "Force.,"),
    "repeated header": written([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "long headers": PARTY.replace("Name,", "Character name,").replace("STR,DEX", "Strength,Dex."),
    "Markdown": "\n".join(
        f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * len(ROWS[0]), *ROWS[1:]]
    ),
    "workbook": workbook(
        Party=[["Tuesday"], [], *([int(c) if c[-1:].isdigit() else c for c in r] for r in ROWS)]
    ),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_an_untidy_file_gives_the_same_party(quest, bring, form):
    plan = bring(quest, UNTIDY[form])
    assert causes(plan) == []
    assert unplaced(plan.added) == quest_party()


@pytest.mark.parametrize("name", ["Zoë", "Müller", "Señor Ñu", "O\u2019Dell", "Søren", "Chloé"])
def test_a_short_western_file_keeps_its_accents(quest, bring, name):
    plan = bring(quest, f"{MONSTERS}{name},1,11,2,1,\n".encode("cp1252"))
    assert plan.added[0].name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("K\u0131z\u0131l Şahin", "cp1254"),
        ("Дракон", "cp1251"),
        ("Koścień", "cp1250"),
        ("ゴブリン", "cp932"),
        ("Μέδουσα", "cp1253"),
    ],
)
def test_another_code_page_is_read_and_named(quest, bring, name, encoding):
    text = MONSTERS + "".join(f"{each},1,11,2,1,\n" for each in ("Rat", "Big rat", name, "Bat"))
    plan = bring(quest, text.encode(encoding))
    assert plan.added[2].name == name
    assert code_page_taken(plan.parsed).endswith(f"({encoding}): “{name}”.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_remark(quest, bring, encoding):
    plan = bring(quest, f"{MONSTERS}K\u0131z\u0131l Şahin,1,11,2,1,".encode(encoding))
    assert (plan.added[0].name, code_page_taken(plan.parsed)) == ("K\u0131z\u0131l Şahin", "")


def test_the_stripped_down_samples(down, bring):
    party = bring(down, DATA / "stripped-down-party.csv").added
    bare = [replace(pc, player="", buff=type(pc.buff)(), derp=type(pc.derp)()) for pc in party]
    assert unplaced(bare) == sample_party("stripped-down")
    assert (party[2].player, party[2].buff.text) == ("Chloé", "Calls a shot")
    enemies = bring(down, DATA / "stripped-down-enemies.csv").added
    assert unplaced(enemies) == sample_enemies()


def test_columns_that_fit_two_kinds_need_a_hint(down, bring):
    table = "Name,Str,Dex,Mind,Cha\nGrub,6+,9,12,12\n"
    with pytest.raises(KindNeededError, match="characters or monsters"):
        bring(down, table)
    for more in ("Primary,Secondary", "Primary,Caster"):
        with pytest.raises(KindNeededError):
            bring(down, f"Name,Str,Dex,Mind,Cha,{more}\nBo,6,9,12,12,Bow,no")
    assert bring(down, table, Kind.CHARACTER).added[0].kind is Kind.CHARACTER
    assert bring(down, table.encode(), name="my enemies.csv").added[0].kind is Kind.MONSTER
    assert bring(down, "Poisons\nName,Check\nGloom,Mind").added[0].kind is Kind.POISON
    mixed = bring(down, "Name,Stat,Kind\nPit,dex,trap\nSap,str,poison").added
    assert [each.kind for each in mixed] == [Kind.TRAP, Kind.POISON]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Imp,lots,11,2,1,", "row 3 (Imp): HD is “lots”, not a whole number from 0 to 99."),
        ("Imp,1.5,11,2,1,", "HD is “1.5”"),
        ("Imp,1,11,1.000,1,", "END is “1.000”"),
        ("Imp,100,11,2,1,", "HD is “100”"),
        ("Imp,1,,2,1,", "It has no AC"),
        ("Imp,1,11,2,,", "It has no Damage"),
        ("Imp,1,11,2,1d6,", "Damage is “1d6”"),
        ("Imp,1,11,2,1,Z", "Powers is “Z”"),
        ("Imp,1,11,2,1,acid", "Powers is “acid”"),
        (",1,11,2,1,", "row 3: It has no name"),
        ("Imp,1,11,2,1,A,B", "“B” is under no column"),
        ("Imp", "It has no HD"),
        ("#2 Goon,lots,12,4,1", "(#2 Goon): HD is “lots”"),
        ("The Old Thing Under The Mill Pond,,,,,", "It has no HD"),
        ("The Old Thing Under The Mill Pond", "It has no HD"),
        ("Imp,1,11,2,1,A 2x B", "Powers is “A 2x B”"),
        ("Total,2,22,2,2,", "It looks like a row of totals"),
        ("I" * 201 + ",1,11,2,1,", "at most 200 characters"),
    ],
)
def test_a_bad_row_is_named_and_the_others_come_in(quest, bring, row, cause):
    plan = bring(quest, f"{MONSTERS}Rat,1,10,1,1,\n{row}\nBat,1,12,1,1,")
    assert [each.name for each in plan.added] == ["Rat", "Bat"]
    [reported] = causes(plan)
    assert cause in reported


def test_an_open_quotation_mark_is_reported(quest, bring):
    plan = bring(quest, 'Name,HD,AC,END,Notes\nRat,1,10,1,\nImp,1,11,2,"small\nBat,1,12,1,\n')
    assert [each.name for each in plan.added] == ["Rat"]
    assert "row 3 (Imp): A quotation mark is never closed" in causes(plan)[0]


def test_comments_and_sentences_under_a_table_are_passed_over(quest, bring):
    assert causes(bring(quest, f"{MONSTERS}# small ones\nRat,1,10,1,1,\nHave fun!")) == []


def test_a_file_of_another_kind_than_was_said_is_remarked_on(quest, bring):
    plan = bring(quest, f"{MONSTERS}Rat,1,10,1,1,", Kind.CHARACTER)
    assert plan.parsed.remarks == ["It holds monsters, not characters."]


def test_unused_and_missing_columns_are_named(quest, bring):
    plan = bring(quest, "Name,HD,AC,END,Speed\nRat,1,10,1,30")
    assert plan.parsed.remarks == ["Columns not used: “Speed”."]
    with pytest.raises(UserError, match="row 1 has no END column"):
        bring(quest, "Name,HD,AC\nRat,1,10")


def test_hit_dice_beside_ability_scores_are_another_games_monsters(quest, bring):
    plan = bring(quest, "name,hd,ac,str,dex\nGnoll scout,2,14,15,12")
    assert [each.record.kind for each in plan.parsed.items] == [Kind.MONSTER]


@pytest.mark.parametrize(
    "typed",
    [
        "D, D, A",
        "a d x2",
        "ADD",
        "A 1/day, D 2/day",
        "2x D and A",
        "1xA 2xD",
        "A 2xD",
        "D 2x A 1x",
        "D 2x and A",
    ],
)
def test_powers_in_their_usual_spellings(quest, bring, typed):
    [imp] = bring(quest, f'{MONSTERS}Imp,2,12,4,2 (ranged),"{typed}"').added
    powers = (Power("A", 1), Power("D", 2))
    expected = Monster(name="Imp", hd=2, ac=12, endurance=4, damage=2, ranged=True, powers=powers)
    assert unplaced([imp]) == [expected]


def test_a_field_that_a_cell_can_also_say_may_have_its_own_column(quest, bring):
    assert bring(quest, "name,hd,ac,endurance,ranged,damage\nImp,1,9,1,TRUE,1").added[0].ranged


def test_gear_may_have_a_name_and_a_quality(quest, bring):
    header = "Name,STR,DEX,MIND,Primary,Backup,Ranged,Armor\n"
    [pc] = bring(quest, header + "Ann,2,2,1,Maul (magic Force),Grace +0,Sling,fine heavy").added
    assert (pc.primary, pc.backup) == (Item("force", "Maul", 2), Item("grace"))
    assert (pc.ranged, pc.armor) == (Item("ranged", "Sling"), Item("heavy", quality=1))


def test_an_enemy_may_have_any_weapon_that_has_dice(down, bring):
    table = "Enemy,Str,Dex,Mind,Cha,Primary\n" + "".join(
        f"Imp {n},9,9,9,9,{weapon}\n" for n, weapon in enumerate(["Claws (2D6)", "greataxe", "Bwo"])
    )
    plan = bring(down, table)
    assert [each.primary.modes[0].damage for each in plan.added] == ["2d6", "1d12"]
    assert "Primary is “Bwo”, not one of this campaign's weapons" in causes(plan)[0]


def test_a_broken_creation_rule_comes_in_with_a_warning(down, bring):
    plan = bring(down, "Name,Player,Str,Dex,Mind,Cha\nOdd,Al,5,9,17,12")
    assert plan.added[0].strength == 5
    assert "One primary stat at 6" in plan.decisions[0].warnings[0]


def test_a_workbook_is_read_sheet_by_sheet(quest, bring):
    content = workbook(
        Beasts=[
            ["Name", "HD", "AC", "END"],
            ["Rat", 1, 10.0, 1, "?"],
            ["Imp", date(2020, 1, 2), 9, 1],
        ],
        Shopping=[["Milk", "Eggs"]],
        Venoms=[["Name", "Type", "DC", "Effect"], ["Sap", "injury", "DC 12", "knockout 2 hours"]],
    )
    plan = bring(quest, content)
    assert [each.name for each in plan.added] == ["Rat", "Sap"]
    assert plan.added[1].knockout_minutes == 120
    assert causes(plan)[0].startswith("sheet Beasts, row 3 (Imp): HD is “2020-01-02")
    assert plan.parsed.remarks == [
        "Columns not used: number 5.",
        "The sheet “Shopping” has no entries.",
    ]


def test_files_that_cannot_be_read_are_named(quest, bring, tmp_path):
    for content, cause in [
        (b"", "It is empty"),
        (b"[]\n", "It is empty"),
        (MONSTERS.encode(), "Its table has no rows"),
        (b"Dear diary, nothing happened.", "no stat lines"),
        (bytes(range(256)), "control characters"),
        (workbook(Party=ROWS)[:900], "damaged"),
        (b'[{"name": "Rat", ', "not whole JSON"),
        (b'[{"a":' * 100_000, "nested too deeply"),
    ]:
        with pytest.raises(UserError, match=f"source.txt: .*{cause}"):
            bring(quest, content)
    with pytest.raises(UserError, match=r"gone\.csv: It could not be opened"):
        bring(quest, tmp_path / "gone.csv")
    assert not quest.undo_label


def test_the_limits(quest, bring, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(parsed.MOST_BYTES + 1)
    with pytest.raises(UserError, match="larger than 50 MB"):
        bring(quest, tmp_path / "huge.csv")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(parsed.MOST_BYTES + 1))
    with pytest.raises(UserError, match="Unpacked, it is larger than 50 MB"):
        bring(quest, packed.getvalue())
    for many in (MONSTERS + "Rat,1,10,1,1,\n" * 101_000, "[" + "{}," * 100_000 + "{}]"):
        with pytest.raises(UserError, match="more than 100,000 entries"):
            bring(quest, many)
