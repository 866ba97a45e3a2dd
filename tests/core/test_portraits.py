import tomllib

import pytest

from gmdesk.core.pictures import Pictures, Use
from gmdesk.core.records.base import Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.content import resource
from gmdesk.core.rulebook.portraits import icon_for, portrait_of
from tests.pictured import RED, plain

UNKNOWN = "monster-grasp"


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Giant Rat", "rat"),
        ("Hill Giant", "giant"),
        ("Goblin Archer", "goblin-head"),
        ("Bandit Archer", "bowman"),
        ("Death Knight", "crowned-skull"),
        ("Priest of the Rat", "sun-priest"),
        ("Swarm of Bats", "bat"),
        ("Wolf (giant)", "wolf-head"),
        ("SKELETONS 2", "skeleton"),
        ("Stranger %%vampire%%", UNKNOWN),
    ],
)
def test_a_name_chooses_its_icon(name, icon):
    assert icon_for(name) == icon


def test_every_built_in_monster_has_an_icon_of_its_own(game):
    monsters = game.built_in(Kind.MONSTER)
    assert [each.name for each in monsters if icon_for(each.name) == UNKNOWN] == []


def test_just_the_icons_that_are_used_are_shipped():
    table = tomllib.loads(resource("creatures", "icons.toml").read_text(encoding="utf-8"))
    shipped = {path.stem for path in resource("creatures").glob("*.png")}
    assert shipped == {*table["kinds"], *table["callings"], UNKNOWN}


def test_a_picture_comes_before_the_icon_unless_it_is_lost():
    pictures = Pictures()
    red = pictures.add(plain(RED), Use.PORTRAIT)
    assert portrait_of(Foe(name="Wolf", portrait=red), pictures).content == pictures.get(red)
    assert portrait_of(Foe(name="Wolf", portrait="0" * 64), pictures).is_icon
    assert portrait_of(Hero(name="Wolf"), pictures) is None
