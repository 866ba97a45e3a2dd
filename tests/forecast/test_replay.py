"""A simulated fight, played again through the tracker with the same dice, ends the same way."""

import re
from dataclasses import dataclass, field
from math import inf

import pytest
from msgspec.structs import replace

from gmdesk.core.engine.dice import Dice, Roller, margin_of
from gmdesk.core.engine.simulation import Simulation
from gmdesk.core.engine.tactics import Tactics
from gmdesk.forecast.matchup import as_it_stands
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from tests.forecast.asking import finished
from tests.table import sample_party, stripped_hero, tiny_hero


@dataclass
class Roll:
    title: str
    parts: tuple
    against: str
    line: int  # where the log stood
    faces: list = field(default_factory=list)


class NotedDice(Dice):
    def __init__(self, seed, log, events):
        self.roller, self.log, self.events = Roller(seed), log, events

    def explain(self, title, parts, against, is_attack=False):
        if against:  # damage belongs to the roll before it
            self.events.append(Roll(title, parts, against, len(self.log)))

    def roll(self, count, sides, bonus):
        face = self.roller.roll(count, sides, 0)
        self.events[-1].faces += [face] * (count > 0)
        return face + bonus

    def check(self, bonus, needed, naturals):
        return margin_of(self.roll(1, 20, 0), bonus, needed, naturals)


class NotedTurns(Tactics):
    def __init__(self, tactics, events):
        self.tactics, self.events = tactics, events

    def take_turn(self, fight, who):
        self.events.append(who.name)
        self.tactics.take_turn(fight, who)


def tiny_action(table, roll, log):
    if attack := re.fullmatch("(.+) (?:attacks|shoots) (.+)", roll.title):
        (name, bonus), parts = roll.parts[0], dict(roll.parts)
        given = {"actor": attack[1], "target": attack[2], "defensive": parts["defensive"] < 0}
        if power := re.search(r"\((.)\)$", name):
            return "power", given | {"power": power[1]}
        weapon = next(w for w in table[attack[1]].weapons if (w.name, w.bonus) == (name, bonus))
        return "attack", given | {"weapon": weapon.key, "two": parts["two attacks"] < 0}
    actor, what = roll.title.split(": ")
    if what == "survival check":
        return "survive", {"actor": actor}
    if what[-2] == "H":
        return "power", {"actor": actor, "power": "H", "against": "just used"}
    target = table.stage.find(log[roll.line + 1].target) or table[actor]  # any, if it failed
    return "power", {"actor": actor, "power": what[-2], "target": target.name}


def stripped_action(table, roll, log):
    actor, name, targets = re.fullmatch("(.+?)'s (.+) (?:at|on) (.+)", roll.title).groups()
    who = table[actor]
    attacks = [mode for modes in who.hands() for mode in modes] + who.throws() + who.spells()
    attack = next(each for each in attacks if each.name == name)
    given = {"actor": actor, "target": targets.split(", ")}
    if attack.magic:
        return "power", given | {"power": attack.key}
    return "attack", given | {"weapon": attack.key}


def replay(table, translate, seed, focused):
    """Gives the log of the simulated fight."""
    log, events = [], []
    matchup = as_it_stands(table.stage)
    simulated = finished(matchup.simulated(NotedDice(seed, log, events), log))
    tactics = matchup.game.strategy.sensible(focused, Roller(seed))
    Simulation([simulated], NotedTurns(tactics, events)).run(1, inf)

    for event in events[1:]:
        if isinstance(event, Roll):
            action, given = translate(table, event, log)
            tried = table.do(action, " ".join(map(str, event.faces)), **given)
            assert not tried.answers.warnings, event
        else:
            table.next_turn()
            assert table.active == event

    def state(fight):
        return fight.round, fight.turn, fight.clock, [who.saved() for who in fight.turn_order]

    assert state(table.stage.fight) == state(simulated.fight)
    unlogged = finished(matchup.simulated(Roller(seed)))
    Simulation([unlogged], type(tactics)(focused, Roller(seed))).run(1, inf)
    left = [[who.left() for who in each.fight.turn_order] for each in (simulated, unlogged)]
    assert left[0] == left[1]
    return "\n".join(line.text for line in log)


def test_tiny_quest_fights_replay(new_table):
    logs = ""
    for seed in range(2):
        table = new_table("tiny-quest")
        table.add(tiny_hero("Sage", (1, 0, 4), "Combat Knowledge", "EHHBB"))
        table.fight(
            "Dragon @9, Dragon @3, Troll @14, Human Wizard @8, Dwarf Cleric @12, Goblin Warlock @19"
            ", Barbarian @6, Orc Leader @2, Orc Leader @1",
            *(11, 17, 5, 20, 21),
        )
        logs += replay(table, tiny_action, seed, focused=seed % 2 == 0)
    for used in ("(A)", "(B)", "(D)", "(E)", "(F)", "(H)", "drops", "survival check"):
        assert used in logs


@pytest.mark.parametrize("focused", [True, False])
def test_stripped_down_fights_replay(new_table, focused):
    table = new_table("stripped-down", sample_party("stripped-down")[1:3])
    spells = tuple(table.entry("spell", name) for name in ("Fireball", "Mend", "Frost Grip"))
    thrown = (replace(standard_weapon("Bomb"), stock=1), standard_weapon("Throwing Dagger"))
    table.add(
        stripped_hero("Mab", (12, 9, 6, 12), "Staff", "Dagger", caster=True, spells=spells),
        stripped_hero("Vex", (9, 6, 12, 12), "Rifle", "Shield", thrown=thrown),
    )
    table.fight("6 Bandit, Hedge Wizard, Ogre")
    log = replay(table, stripped_action, 1, focused)
    for used in ("Fireball", "Bomb", "Throwing Dagger", "full auto", "is defeated"):
        assert used in log
