"""Characters that strain a page."""

from gmdesk.core.records.base import Effect
from gmdesk.core.records.specials import Special
from gmdesk.games.stripped_down.records.creatures import Buff, Derp
from gmdesk.games.stripped_down.records.equipment import Spell, standard_weapon
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.table import stripped_hero, tiny_hero

ODD_NAMES = ("Łucja O\u2019Dell — Ёж", "勇者", "Tom & <Jerry>", '<img src="x.png">', "=1+1")


def words(stem, count):
    """Every one different, so that a lost word shows."""
    return " ".join(f"{stem}{number}z" for number in range(count))


def laden_tiny_hero():
    """Level 13, with every slot filled and a full pack."""
    return tiny_hero(
        "Dame Ysolde of the Nine Fords",
        (2, 2, 4),
        "Combat Knowledge",
        "ADDFI",
        level=13,
        xp=7,
        loot=14,
        player="Sam",
        concept="Knight of a drowned order",
        wounds=4,
        spent="AD",
        effects=(Effect(name="Blessed", to_hit=1),),
        primary=Item("grace", "Dawnbreaker", 2),
        backup=Item("force", "Boarding axe", 1),
        ranged=Item("ranged", "Horn bow", 1),
        armor=Item("light", "Moonsilk", 2),
        shield=Item("shield"),
        ring=Item("ring", of="DEX"),
        carried=(
            Item("pack", quality=1),
            Item("ring", of="STR"),
            *(Item("scroll", of=letter) for letter in "BGH"),
            Item("other", "A map of the marsh"),
        ),
        notes="Owes the reeve a bell.",
    )


def laden_stripped_hero():
    """A 600-word buff and derp, 25 spells, 24 hearts and 16 bottles."""
    rage = Special(when="always", condition="Derp +2 damage")
    bolt = Special(roll=True, range=4, damage="2d6")
    return stripped_hero(
        "Mab the Much",
        (6, 12, 6, 12),
        "Crossbow",
        "Shield",
        caster=True,
        race="Mothkin",
        buff=Buff(text=words("buff", 600), uses=3),
        derp=Derp(text=words("derp", 600), specials=(rage,)),
        spells=tuple(
            Spell(name=f"spell{n}z", specials=(bolt,), notes=f"about{n}z") for n in range(25)
        ),
        thrown=(standard_weapon("Throwing Dagger"), standard_weapon("Bomb")),
        inventory=words("thing", 40),
    )
