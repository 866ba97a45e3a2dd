"""The author's entries as printed, and enough of gmdesk's own."""

from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES
from gmdesk.games.tiny_quest.records.powers import daily_uses

GAME = GAMES["tiny-quest"]


def entries(kind, origin):
    return [entry for entry in GAME.built_in(kind) if entry.origin == origin]


def test_the_ten_monsters_are_as_printed():
    assert {
        each.name: (
            each.hd,
            each.ac,
            each.endurance,
            each.damage,
            each.ranged,
            daily_uses(each.powers),
        )
        for each in entries(Kind.MONSTER, "rules")
    } == {
        "Orc Grunt": (1, 11, 2, 1, False, ""),
        "Orc Leader": (2, 13, 4, 1, False, ""),
        "Goblin Striker": (1, 10, 1, 2, False, ""),
        "Goblin Warlock": (2, 11, 2, 1, True, "A"),
        "Human Wizard": (1, 10, 1, 1, False, "CH"),
        "Dragon": (4, 13, 8, 1, False, ""),
        "Troll": (3, 11, 4, 2, False, ""),
        "Dwarf Cleric": (1, 14, 2, 1, False, "DD"),
        "Halfling Thief": (2, 14, 2, 1, False, "G"),
        "Barbarian": (4, 12, 4, 1, False, "E"),
    }


def test_the_five_traps_are_as_printed():
    assert {
        each.name: (each.threat, each.damage, each.search_dc, each.disable_dc)
        for each in entries(Kind.TRAP, "rules")
    } == {
        "Basic Arrow Trap": ("Attack +10", 1, 20, 20),
        "Camouflaged Pit Trap": ("Save DC 15 avoids", 1, 24, 20),
        "Pit Trap": ("Save DC 20 avoids", 2, 20, 20),
        "Fire Trap": ("Save DC 13 halves", 2, 27, 27),
        "Poisoned Arrow Trap": ("Attack +12", 1, 19, 15),
    }


def test_the_four_poisons_are_as_printed():
    assert {
        each.name: (each.delivery, each.dc, each.outcome) for each in entries(Kind.POISON, "rules")
    } == {
        "Deathblade": ("Injury", 20, "-1 STR"),
        "Malys Root Paste": ("Contact", 16, "-1 DEX"),
        "Insanity Mist": ("Inhaled", 15, "-1 MIND"),
        "Drow Poison": ("Injury", 18, "knockout 1 h"),
    }


def test_the_shop_has_its_14_items_at_their_prices():
    wares = entries(Kind.WEAPON, "rules") + entries(Kind.GEAR, "rules")
    assert [(each.type, each.quality, each.price) for each in wares] == [
        *[("melee", -1, 1), ("melee", 0, 2), ("melee", 1, 4), ("melee", 2, 8)],
        *[("ranged", 0, 2), ("ranged", 1, 4)],
        *[("armor", 0, 3), ("armor", 1, 6), ("armor", 2, 10), ("shield", 0, 1)],
        *[("pack", 0, 2), ("pack", 1, 4), ("scroll", 0, 1), ("ring", 0, 5)],
    ]


def test_gmdesks_own_carry_a_party_to_level_13():
    monsters, traps, poisons = (
        entries(kind, "gmdesk") for kind in (Kind.MONSTER, Kind.TRAP, Kind.POISON)
    )
    assert len(monsters) >= 40
    assert len(traps) >= 10
    assert len(poisons) >= 6
    assert {monster.hd for monster in monsters} >= set(range(1, 15))
    assert all(each.tags and each.notes for each in monsters + traps + poisons)


def test_every_poisoned_trap_names_a_poison_that_exists():
    carried = {trap.poison for trap in GAME.built_in(Kind.TRAP) if trap.poison}
    assert carried <= {poison.id for poison in GAME.built_in(Kind.POISON)}
