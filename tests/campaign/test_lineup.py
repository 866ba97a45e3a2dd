import pytest

from gmdesk.campaign.lineups.lineup import lineup_text, read_lineup
from gmdesk.core.engine.dice import Roller
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.text.wording import several
from gmdesk.games.tiny_quest.records.creatures import Monster


def read(table, line):
    return read_lineup(table.campaign, line, Roller(1))


@pytest.mark.parametrize(
    "line",
    [
        "3 orc gr, troll",
        "3x Orc Grunts; 1 TROLL,",
        "orc grunt x3 ,  troll",
        "3 \u00d7 grunt\ntroll",
    ],
)
def test_the_usual_ways_to_write_a_line_up(tiny, line):
    assert lineup_text(read(tiny, line)) == "3 Orc Grunts, Troll"


@pytest.mark.parametrize("line", ["4 trolls ac13", "4 trol ac13"])
def test_a_typed_stat_changes_only_that_stat(tiny, line):
    monster = read(tiny, line)[0].monster
    assert (monster.name, monster.hd, monster.ac, monster.damage) == ("Troll", 3, 13, 2)


def test_what_can_follow_a_name(tiny):
    [grask] = read(tiny, 'orc leader end6 "Grask" hidden ally @16')
    monster = grask.monster
    assert (monster.name, monster.endurance, monster.ac, monster.hd) == ("Grask", 6, 13, 2)
    assert (grask.hidden, grask.ally, grask.initiative) == (True, True, 16)


@pytest.mark.parametrize(
    "name",
    [
        "Werewolf, Hybrid Form",
        "Hidden One",
        "Sentry Mk2",
        "7 League Strider",
        'Jack "Knife" Doe',
        "勇者",
    ],
)
def test_a_name_in_the_bestiary_is_taken_as_it_is(tiny, name):
    [own] = tiny.add(Monster(name=name, hd=7))
    for line, count in ((f"2 {name.upper()}, troll", 2), (name, 1)):
        first = read(tiny, line)[0]
        assert (first.monster, first.count, first.hidden) == (own, count, False)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (" , ", "at least one"),
        ("0 troll", "starts at 1"),
        ("4 trlol ac13", "did you mean Troll"),
        ("200 troll, 200 dragon", "at most 300"),
        ("3", "needs a name"),
        ("x" * 3000, "at most 2,000"),
    ],
)
def test_a_line_up_that_is_refused(tiny, line, says):
    with pytest.raises(UserError, match=says):
        read(tiny, line)


def test_an_unplanned_fight_rolls_the_ranks_of_each_unknown_enemy(stripped):
    tried = stripped.do("quick-fight", raw={"line-up": "6 thug"})
    ranks = [roll for roll in tried.answers.rolls if roll.dice == "1d4"]
    enemies = stripped.stage.fight.enemies
    assert (len(ranks), len({who.name for who in enemies})) == (6 * 4, 6)
    assert len({(who.record.strength, who.record.mind) for who in enemies}) > 1
    assert stripped.campaign.running_fight.name == "6 Thugs"


def test_a_slip_of_the_keys_is_not_rolled_up_as_a_new_enemy(stripped):
    assert (
        "did you mean Dire Wolf"
        in stripped.attempt("quick-fight", raw={"line-up": "dire wlof"}).error
    )


def test_a_house_rule_gives_each_kind_one_initiative_roll(tiny):
    tiny.set_option("initiative", "kind")
    tried = tiny.do("quick-fight", raw={"line-up": "5 orc grunt, troll, orc grunt"})
    orcs = {who.initiative for who in tiny.stage.fight.enemies if who.name != "Troll"}
    assert (len(tried.answers.rolls), len(orcs)) == (2, 1)


@pytest.mark.parametrize(
    ("name", "three"),
    [
        ("Bandit", "3 Bandits"),
        ("Dire Wolf", "3 Dire Wolves"),
        ("Bandsman", "3 Bandsmen"),
        ("Orc Shaman", "3 Orc Shamans"),
        ("Harpy", "3 Harpies"),
        ("Monkey", "3 Monkeys"),
        ("Hedge Witch", "3 Hedge Witches"),
        ("Goblin Boss", "3 Goblin Bosses"),
        ("The Purser", "3 \u00d7 The Purser"),
        ("Knight of Ash", "3 \u00d7 Knight of Ash"),
        ("Rats", "3 \u00d7 Rats"),
        ("Lizardfolk", "3 \u00d7 Lizardfolk"),
        ("Drone MK2", "3 \u00d7 Drone MK2"),
        ("Волк", "3 \u00d7 Волк"),
    ],
)
def test_several_of_a_name_take_its_plural_only_where_that_is_sure(name, three):
    assert (several(1, name), several(3, name)) == (name, three)


def test_every_built_in_monsters_plural_can_be_typed_back(table):
    for monster in table.campaign.game.built_in(Kind.MONSTER):
        typed = several(2, monster.name)
        assert [(each.count, each.monster) for each in read(table, typed)] == [(2, monster)]
