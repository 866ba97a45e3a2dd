"""Two campaigns that differ only in secrets give the players the same of everything."""

import pytest

from gmdesk.campaign.players import EnemyDetail, PlayersViewSource, handout_of
from gmdesk.campaign.prep import edits, journal
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.core.records.public import public
from gmdesk.core.rulebook.sheets import sheet_digest
from gmdesk.printing.jobs import JOBS
from tests.printing.reader import printed


def play_a_night(table, has_secrets):
    """Gives all that the players get, in the middle of a fight and after it."""
    campaign, hero = table.campaign, table.campaign.party[0].name
    seen, lurker = (each.name for each in campaign.usable(Kind.MONSTER)[:2])
    secret = " %%The miller did it.%%" if has_secrets else ""
    front = "---\nculprit: miller\n---\n" if has_secrets else ""
    target = "The Murderer" if has_secrets else "Someone"
    table.edit(hero, notes=f"Owes [[{target}|a stranger]].{secret}", concept=f"Exile{secret}")
    aside = "%%He hides in\n\nthe loft.%%\n\n" if has_secrets else ""
    text = f"{front}Wanted:{secret} a thief.\n\n{aside}Ask at [[{target}|the mill]]."
    [notice] = table.add(Note(name=f"Notice{secret}", topic="handout", text=text))
    if has_secrets:
        table.add(Note(name="The Murderer", text="It was the miller."))
    journal.write_line(campaign, f"They met the miller.{secret}")
    rolls = (18, 12, 9, 4) if table.stage.fight.rolls_initiative else ()
    table.fight(f"{seen} @1, {lurker} hidden @0" if has_secrets else f"{seen} @1", *rolls)
    table.next_turn(5)
    if has_secrets:
        assert table.active == lurker
        table.do("condition", target=hero, condition="lycanthropy -2 armor -1 hit")
        harmless = (each for each in campaign.usable(Kind.POISON) if not each.damage)
        table.do("poison", "1", poison=next(harmless).name, target=hero)
        table.next_turn()
        table.do("reinforce", raw={"line-up": f'{lurker} "Dragon" @0'})
        table.do("hide", target="Dragon")
    table.do("damage", target=seen, amount="99!")
    got = [PlayersViewSource(campaign).view(detail) for detail in EnemyDetail]
    table.do("end-fight")
    table.fight(f"{seen} @1, {lurker} hidden @0", *rolls)
    table.do("hide", target=lurker)
    got += [
        PlayersViewSource(campaign).view(EnemyDetail.NUMBERS),
        handout_of(notice, campaign.pictures),
    ]
    got.append(journal.for_players(campaign, journal.nights(campaign)))
    got += [printed(campaign, job).pages for job in ("sheets", "handout", "rules")]
    return [*got, sheet_digest(campaign.game, table.hero(hero), campaign.rules)]


def test_secrets_change_nothing_that_the_players_get(new_table, game):
    tables = new_table(game.key), new_table(game.key)
    for table in tables:
        edits.edit(table.campaign, table.campaign.settings, {"name": "Vale"})
    plain, haunted = play_a_night(tables[0], False), play_a_night(tables[1], True)
    for one, other in zip(plain, haunted, strict=True):
        assert one == other
    assert all(
        words in str(plain) for words in ("a stranger", "a thief", "met the miller", "won in")
    )


def test_the_gm_reveals_a_secret_condition(tiny):
    tiny.fight("troll hidden @30", 20, 19, 18, 17)
    tiny.do("condition", target="Wren", condition="cursed")
    tiny.do("remove", target="Troll")
    assert public(tiny.hero("Wren")).effects == ()
    tiny.do("secret")
    assert [each.name for each in public(tiny.hero("Wren")).effects] == ["cursed"]


def test_a_handout_is_found_among_handouts_and_another_note_only_by_its_whole_name(tiny):
    notice, osric = tiny.add(
        Note(name="The reeve's notice", topic="handout"), Note(name="Reeve Osric")
    )
    job, campaign = JOBS["handout"], tiny.campaign
    assert job.named(campaign, ["reeve"]) == [notice]
    assert job.remarks(campaign, [notice]) == []
    assert job.named(campaign, ["reeve osric"]) == [osric]
    assert "not a handout" in job.remarks(campaign, [osric])[0]
    with pytest.raises(UserError):
        job.named(campaign, ["osric"])
