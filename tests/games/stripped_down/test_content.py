"""The author's weapon tables as printed, and enough of gmdesk's own."""

import re
from collections import Counter

import pytest

from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.special_text import special_text
from gmdesk.games import GAMES
from gmdesk.games.stripped_down.engine import creation, totals

GAME = GAMES["stripped-down"]
# Each weapon's slot, then the range, targets and damage of each mode.
IN_BOTH = {
    "Fists": "primary 1 2 1d8",
    "1-handed melee": "primary 1 1 1d8",
    "2-handed melee": "primary 2 1 1d12",
    "Throwing Dagger": "thrown 4 1 1d6 4 3 1d4",
    "Improvised Throwing Object": "thrown 4 1 1d4",
}
FANTASY = {
    "Bow": "primary 6 1 1d8 4 3 1d4",
    "Crossbow": "primary 6 1 1d10 4 3 1d6",
    "Staff": "primary 1 1 1d6",
    "Wand": "primary 1 1 1d4",
    "Shield": "secondary 1 1 1d4",
    "Dagger": "secondary 1 1 2d4",
    "Shortsword": "secondary 1 1 1d6",
    "Bomb": "thrown 4 4 1d4",
    "Throwing Axe": "thrown 4 1 1d8",
    "Javelin": "thrown 4 1 1d8",
}
SCI_FI = {
    "Rifle": "primary 6 1 1d10 4 3 1d6",
    "Submachine Gun": "primary 6 1 1d8 4 3 1d4",
    "Shotgun": "primary 4 1 1d10 2 3 1d4",
    "Light Pistol": "secondary 4 3 1d4",
    "Heavy Pistol": "secondary 4 1 1d8",
    "Normal Melee": "secondary 1 1 2d4",
    "Powered Melee": "secondary 1 1 1d6",
    "Grenade": "thrown 4 4 1d4",
}


@pytest.mark.parametrize(
    ("genre", "own", "count"), [("fantasy", FANTASY, 15), ("sci-fi", SCI_FI, 13)]
)
def test_each_genre_has_its_weapon_table(stripped, genre, own, count):
    stripped.set_option("genre", genre)
    found = {
        weapon.name: weapon.slot
        + "".join(f" {m.range} {m.targets} {m.damage}" for m in weapon.modes)
        for weapon in stripped.campaign.usable(Kind.WEAPON)
        if weapon.origin == "rules"
    }
    assert (found, len(found)) == (IN_BOTH | own, count)


def test_there_is_enough_to_play_with():
    assert Counter(enemy.genre for enemy in GAME.built_in(Kind.MONSTER)) >= Counter(
        {"fantasy": 25, "sci-fi": 25}
    )
    for kind, least in {Kind.SPELL: 12, Kind.TRAP: 6, Kind.POISON: 4}.items():
        assert len(GAME.built_in(kind)) >= least
    assert min(len(creation.buff_ideas()), len(creation.derp_ideas())) >= 12


def test_a_plain_sword_gets_through_every_enemy_at_least_half_the_time():
    assert max(totals.shields(enemy) for enemy in GAME.built_in(Kind.MONSTER)) <= 4


def test_with_magic_off_there_are_no_spells_or_casters(stripped):
    stripped.set_option("magic", "off")
    assert stripped.campaign.usable(Kind.SPELL) == []
    assert not any(enemy.caster for enemy in stripped.campaign.usable(Kind.MONSTER))


@pytest.mark.parametrize(
    ("field", "ideas"), [("buff", creation.buff_ideas()), ("derp", creation.derp_ideas())]
)
def test_every_suggested_buff_and_derp_carries_the_numbers_in_its_text(stripped, field, ideas):
    for idea in ideas:
        stripped.edit("Pip", **{f"{field}.text": idea.text})
        specials = getattr(stripped.hero("Pip"), field).specials
        does = " ".join(special_text(each, GAME.terms) for each in specials)
        numbers = re.findall(r"(?<!\w)[+-]?\d+(?:d\d+)?", idea.text)
        assert all(number in does for number in numbers), idea.text
