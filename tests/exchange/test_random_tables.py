from random import Random

import pytest

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable, Shop, StockLine
from gmdesk.exchange.documents import record_list
from gmdesk.exchange.table_finding import tables_in_grid, tables_in_text

WEATHER = [(1, 3, "Rain, cold"), (4, 5, "Fog"), (6, 6, "Sun")]
FORMS = {
    "a.md": "## Weather\n\n| d6 | Result |\n|--|--|\n| 1-3 | Rain, cold |\n|4-5|Fog|\n|6|Sun|",
    "b.md": "# Weather\n| | |\n|-|-|\n|**d6**|**Sky**|\n|**1-3**|Rain, cold|\n|4-5|Fog|\n|6|Sun|",
    "bare.md": "Roll | Weather\n--- | ---\n1 to 3 | Rain, cold\n4,5 | Fog\n6+ | Sun\n",
    "a.txt": "Weather (1d6):\r\n\r\n1\u20133. Rain, cold\r\n4\u20135) Fog\r\n6: Sun\r\n",
    "Weather.txt": "1-3 Rain,\n    cold\n\n4-5 Fog\n\n6 Sun",
    "a.csv": 'd6,Weather\n1-3,"Rain, cold"\n4-5,Fog\n6,Sun\n',
    "b.csv": "\ufeffLow;High;Weather\r\n1;3;Rain, cold\r\n4;5;Fog\r\n6;;Sun\r\n;;\r\n",
    "last.csv": 'Weather,d6\n"Rain, cold\0",1-3\nFog,4-5\nSun,6\n',
    "Weather.csv": '1-3,"Rain, cold"\n4-5,Fog\n6,Sun\n',
    "titled.csv": 'Weather,\nd6,Result\n1-3,"Rain, cold"\n4-5,Fog\n6,Sun\n',
    "tabs.txt": "d6\tWeather\n1-3\tRain, cold\n4-5\tFog\n6\tSun\n",
    "beside.md": "|d6|Weather|d6|Weather|\n|-|-|-|-|\n|1-3|Rain, cold|6|Sun|\n|4-5|Fog|||",
}


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def own_tables(campaign):
    return [each for each in campaign.all(RandomTable) if not each.built_in]


@pytest.mark.parametrize("name", FORMS)
def test_one_table_comes_in_the_same_from_every_form(quest, bring, name):
    bring(quest, FORMS[name].encode(), Kind.TABLE, name)
    [table] = own_tables(quest)
    assert (table.name, table.dice.removeprefix("1"), rows(table)) == ("Weather", "d6", WEATHER)


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.csv", "tabs.txt"])
def test_a_pasted_table_that_names_its_dice_needs_no_telling(empty, bring, name):
    bring(empty, FORMS[name])
    assert [rows(each) for each in own_tables(empty)] == [WEATHER]
    assert bring(empty, FORMS[name]).already_there == 1


def test_each_column_is_a_table_but_a_description_stays_with_its_name():
    grid = [
        ["d2", "Name", "Description", "Job"],
        ["1", "Al", "tall", "cook"],
        ["2", "Bo", "", "spy"],
    ]
    found = {each.table.name: rows(each.table) for each in tables_in_grid(grid, "People")}
    assert found == {
        "Name": [(1, 1, "Al: tall"), (2, 2, "Bo")],
        "Job": [(1, 1, "cook"), (2, 2, "spy")],
    }


def test_a_six_by_six_grid_is_a_d66():
    grid = [["", *"123456"], *([tens, *(f"x{tens}{n}" for n in "123456")] for tens in "123456")]
    [found] = tables_in_grid(grid, "Names")
    assert (found.table.dice, rows(found.table)[7]) == ("d66", (22, 22, "x22"))


def test_an_adventure_yields_only_what_is_to_be_rolled_on():
    text = """# Mill
AC 12, HD 2, bite (1d6)
1. It bites.
2. It flees.

| Lever | Effect |
|---|---|
| Red | Fire |

## Rumours
Roll 1d4 in the inn.

1. Rats
1. Bats
1. Cats
1. Hats
"""
    [found] = tables_in_text(text)
    assert (found.table.name, found.start, found.end) == ("Rumours", 12, 16)
    assert rows(found.table)[3] == (4, 4, "Hats")


def test_a_range_that_a_spreadsheet_made_a_date_is_named(quest, bring):
    plan = bring(quest, b"d6,Weather\n03-Jan,Rain\n4,Fog\n", Kind.TABLE, "a.csv")
    assert "“03-Jan” is not a number" in str(plan.problems[0])
    assert not own_tables(quest)


def test_a_text_without_a_table_is_refused(quest, bring):
    with pytest.raises(UserError, match="no random table"):
        bring(quest, "It was a dark night, and cold.\nNothing stirred.", Kind.TABLE)


def test_shuffled_pieces_of_tables_give_only_sound_rows():
    random = Random(1)
    pieces = [piece for form in FORMS.values() for piece in form.splitlines(keepends=True)]
    pieces += [*"|\n-0# ", "00", "d66", "9999", "> "]
    for _ in range(1_500):
        text = "".join(random.choices(pieces, k=12))
        grid = [line.split(random.choice(",|")) for line in text.splitlines()]
        for found in (*tables_in_text(text, needs_dice=False), *tables_in_grid(grid, "T")):
            assert found.table.name
            assert found.problem or all(low <= high for low, high, _ in rows(found.table))


def markdown_table(name, *results):
    lines = "".join(f"| {total} | {text} |\n" for total, text in enumerate(results, start=1))
    return f"## {name}\n\n| d{len(results)} | Result |\n|--|--|\n{lines}\n"


def test_a_table_that_differs_only_in_a_link_comes_in_beside_its_namesake(quest, bring):
    for monster in ("Orc Grunt", "Roc", "Roc"):
        bring(quest, markdown_table("Road", f"[[{monster}]]", "Rain"))
    found = [(each.name, each.rows[0].text) for each in own_tables(quest)]
    assert found == [("Road", "[[Orc Grunt]]"), ("Road (imported)", "[[Roc]]")]


@pytest.mark.parametrize("count", [1, 2])
def test_a_shop_that_differs_only_in_a_link_comes_in_beside_its_namesake(quest, bring, count):
    for item in ("[[Rope]]", "[[Torch]]"):
        shop = Shop(name="Stall", stock=(StockLine(item=item),) * count)
        assert len(bring(quest, record_list(quest, [shop])).added) == 1


def test_tables_that_lead_round_a_loop_are_flagged(quest, bring):
    bring(quest, markdown_table("Road", "[[Wood]]", "Rain"))
    links = {"Wood": "[[Road]]", "Gate": "[[Wood]]", "Sky": "[[Cloud]]", "Cloud": "Fog"}
    plan = bring(quest, "".join(markdown_table(*each, "Sun") for each in links.items()))
    wood, gate, sky, cloud = (" ".join(each.warnings) for each in plan.decisions)
    assert "“Road” leads round a loop" in wood
    assert "“Wood” leads round a loop" in gate
    assert sky == cloud == ""
