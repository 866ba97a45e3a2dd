"""Every game has specials, the toy included, though it says nothing of them."""

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Save, Special
from gmdesk.core.rulebook.cards import card
from gmdesk.core.rulebook.special_problems import entry_problems
from tests.conformance.test_catalogs import fields_of
from tests.specials import add_monster, do_and_undo

SECRETS = (
    Special(name="Hex", on="foes", damage="1", piercing=True, condition="Hexed 2 -3 hit"),
    Special(name="Miasma", when="always", on="foes", condition="Sickened -1 hit"),
    Special(name="Call", summon="Minion"),
    Special(name="Knit", when="turn", heal="37"),
    Special(name="Burst", when="drop", on="foes", damage="1", save=Save(dc=77)),
)


def test_a_special_is_used_saved_against_and_shown(table, game):
    zap = Special(name="Zap", damage="2", piercing=True, save=Save(half=True), uses=1)
    horror = add_monster(table, "Horror", zap)
    table.fight("horror")
    do_and_undo(table, "use", "1", actor="Horror", target="Newcomer")
    assert table["Newcomer"].wounds == 2
    [button] = [b for b in game.all_buttons(table.stage.fight, table["Horror"]) if "Zap" in b.label]
    assert (button.label, button.spent) == ("Zap 0/1", True)
    assert "2 damage" in str(card(game, horror, game.default_rules))


def test_the_form_of_every_creature_has_one_place_for_specials(game):
    for kind in (Kind.CHARACTER, Kind.MONSTER):
        keys = [field.key for field in fields_of(game.catalogs[kind])]
        assert keys.count("specials") == 1


def test_a_monster_with_no_specials_shows_nothing_of_them(table, game):
    plain = add_monster(table, "Plain")
    table.fight("plain")
    fight, who = table.stage.fight, table["Plain"]
    assert game.all_buttons(fight, who) == list(game.buttons(fight, who))
    assert "Special" not in str(card(game, plain, game.default_rules))


def test_every_built_in_special_can_work(table, game):
    def exists(kind, name):
        return table.campaign.named(kind, name) is not None

    entries = [each for kind in game.catalogs for each in table.campaign.records(kind).values()]
    assert [each.name for each in entries if entry_problems(each, game.terms, exists)] == []


def public_lines_of_every_special(table, line_up):
    add_monster(table, "Minion")
    add_monster(table, "Horror", *SECRETS)
    table.fight(line_up)
    for name in ("Hex", "Call"):
        table.do("use", actor="Horror", special=f"special {name}", target="Newcomer")
    table.do("damage", target="Horror", amount="1!")
    table.next_turn(len(table.order))
    table.do("damage", "1 " * len(table.order), target="Horror", amount="99!")
    lines = table.campaign.records(Kind.LOG).values()
    told = " ".join(line.text for line in lines)
    assert all(name in told for name in ("Hex", "Minion", "Knit", "Burst"))
    return " ".join(line.public for line in lines)


def test_the_players_log_has_nothing_of_a_hidden_creatures_specials(table):
    public = public_lines_of_every_special(table, "horror hidden")
    assert not [word for word in ("Horror", "Hex", "Call", "Minion", "Burst") if word in public]
    assert all(effect.secret for effect in table["Newcomer"].effects)


def test_the_players_log_has_none_of_a_monsters_numbers(table):
    public = public_lines_of_every_special(table, "horror")
    assert "Horror uses Hex" in public
    assert not [each for each in public if each.isdigit()]
