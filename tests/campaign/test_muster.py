"""Letters and numbers are the same in the tracker, on the grid and on paper."""

from gmdesk.campaign.maps.setting_out import encounter_board
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.squares import GridSize
from tests.printing.reader import printed


def test_one_name_and_letter_everywhere(table):
    monster = table.campaign.usable(Kind.MONSTER)[0]
    slots = (
        EncounterLine(monster=monster.id, hidden=True),
        EncounterLine(monster=monster.id, count=2),
        EncounterLine(monster=monster.id, wave=1),
    )
    [encounter] = table.add(Encounter(name="Bridge", slots=slots, grid=GridSize()))
    name = monster.name
    expected = {"e": f"{name} 1", "f": f"{name} 2", "g": f"{name} 3", "z": name}
    tokens = encounter_board(table.campaign, encounter).tokens[4:]
    assert {token.label: token.name.partition(" (")[0] for token in tokens} == expected
    paper = printed(table.campaign, "encounter", [encounter]).text
    assert all(f"{label} {called}" in paper for label, called in expected.items())
    table.do("start", encounter="Bridge")
    table.do("wave")
    assert {who.seat.label: who.name for who in table.stage.fight.enemies} == expected


def test_a_pc_keeps_one_letter_for_the_campaign(table):
    first, second, third, fourth = (hero.name for hero in table.campaign.party)
    line = table.campaign.usable(Kind.MONSTER)[0].name
    table.fight(line)
    table.do("end-fight")
    table.edit(first, dead=True)
    table.edit(second, absent=True)
    edits.delete(table.campaign, table.hero(third))
    table.fight(line)
    table.do("bring-in")
    assert [table[name].seat.label for name in (second, fourth)] == ["b", "d"]
