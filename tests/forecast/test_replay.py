"""Whole turn in the tracker, given a simulated fight's dice, plays that very fight."""

from random import Random

import pytest
from msgspec.structs import replace

from gmdesk.core.engine.dice import Dice, Roller, margin_of
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind
from gmdesk.forecast.matchup import as_it_stands
from gmdesk.forecast.playing import finished
from gmdesk.forecast.staging import simulated
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from tests.forecast.asking import encounter, on_map, two_rooms
from tests.forecast.proposals import accept, start
from tests.random_specials import random_specials
from tests.table import sample_party, stripped_hero, tiny_hero

MOST_TURNS = 70
LINES = {
    "tiny-quest": "Troll, Human Wizard, Dwarf Cleric, Goblin Warlock, Barbarian, 2 Orc Leader",
    "stripped-down": "4 Bandit, Hedge Wizard, Ogre",
}


class NotedDice(Dice):
    """Seeded dice that keep each face until it is taken."""

    def __init__(self, seed):
        self.roller, self.faces = Roller(seed), []

    def roll(self, count, sides, bonus):
        face = self.roller.roll(count, sides, 0)
        if count:
            self.faces.append(face)
        return face + bonus

    def check(self, bonus, needed, naturals):
        return margin_of(self.roll(1, 20, 0), bonus, needed, naturals)

    def take(self):
        faces, self.faces = self.faces, []
        return faces


def state(fight):
    everyone = [
        (who.left(), who.standing, who.uses_today(), [it.key or it.name for it in who.effects])
        for who in fight.turn_order
    ]
    return fight.round, fight.turn, fight.clock, everyone


def replay(table, written, seed):
    """Play a fight in both, and compare them after each step. Gives the titles of its rolls."""
    [added] = table.add(written)
    start(table, added, seed)
    matchup, dice, titles = as_it_stands(table.stage), NotedDice(seed), []
    played = finished(simulated(matchup, dice))  # with no log, as the forecast plays
    fight = played.fight

    def follow(action, answers=None):
        faces = dice.take()
        tried = accept(table.campaign, action, answers, " ".join(map(str, faces)), "turn")
        rolls = [roll for roll in tried.answers.rolls if roll.dice]
        assert [roll.face for roll in rolls] == faces
        assert state(table.stage.fight) == state(fight)
        titles.extend(f"{roll.title} {roll.parts}" for roll in rolls)

    for _turn in range(MOST_TURNS):
        who, seated = fight.active(), table.stage.active
        if who.standing and not who.loses_turns:
            matchup.game.strategy.sensible(Roller(f"turn {seated.id}")).take_turn(fight, who)
            follow(ActionKey.WHOLE_TURN, {"group": "alone"})
            if matchup.map is not None:
                assert table.stage.active.seat.square == fight.ground.square_of(who)
        if fight.is_decided():
            break
        fight.next_turn()
        follow(ActionKey.NEXT_TURN)
        if fight.is_decided():
            break
    return " ".join(titles)


def armed_table(new_table, key):
    if key == "tiny-quest":
        table = new_table(key)
        table.add(tiny_hero("Sage", (1, 0, 4), "Combat Knowledge", "EHHBB"))
        return table
    table = new_table(key, sample_party(key)[1:3])
    spells = tuple(table.entry("spell", name) for name in ("Fireball", "Mend", "Frost Grip"))
    thrown = (replace(standard_weapon("Bomb"), stock=1), standard_weapon("Throwing Dagger"))
    table.add(
        stripped_hero("Mab", (12, 9, 6, 12), "Staff", "Dagger", caster=True, spells=spells),
        stripped_hero("Vex", (9, 6, 12, 12), "Rifle", "Shield", thrown=thrown),
    )
    return table


@pytest.mark.parametrize(
    ("key", "used"),
    [("tiny-quest", ("(A)", "(B)")), ("stripped-down", ("Fireball", "Throwing Dagger"))],
)
def test_a_fight_with_no_map_replays(new_table, key, used):
    table = armed_table(new_table, key)
    titles = replay(table, encounter(table, LINES[key]), 3)
    assert [each for each in used if each not in titles] == []


@pytest.mark.parametrize("key", LINES)
def test_a_fight_from_a_distance_and_an_ambush_replays(new_table, key):
    table = armed_table(new_table, key)
    assert replay(table, encounter(table, LINES[key], distance=14, ambush="enemies"), 2)


@pytest.mark.parametrize("key", LINES)
def test_a_fight_through_a_shut_door_replays(new_table, key):
    table = armed_table(new_table, key)
    assert replay(table, on_map(table, LINES[key], two_rooms(), "C5", "J5"), 3)
    [explored] = table.campaign.records(Kind.EXPLORATION).values()
    assert [door.open for door in explored.doors] == [True]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("key", LINES)
def test_a_fight_with_random_specials_replays(new_table, key, seed):
    table, random = armed_table(new_table, key), Random(seed)
    blank = table.campaign.game.catalogs[Kind.MONSTER].blank()
    for name in ("Oddity", "Wonder"):
        table.add(replace(blank, name=name, specials=random_specials(random, table.campaign.game)))
    assert replay(table, encounter(table, "2 Oddity, 2 Wonder, Ogre"), seed)
