"""Specials made at random from the closed choices, for random play and for replays."""

from typing import get_args

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import EVERYONE, Save, Special, When

CONDITIONS = (
    *("asleep 2", "paralysed 2", "stunned 1", "held 2", "charmed 2", "unseen 2"),
    *("burning 2 1 damage", "bleeding 1d4 damage save STR 11", "mending 3 heals 1"),
    *("blessed 2 +2 hit +1 damage", "cursed 3 -2 hit -1 armor -2 checks"),
    *("warded 3 +2 armor until hurt", "keen 2 ignores armor", "guarded 3 next hit to giver"),
)
PASSIVES = ("keen +1 hit", "dull -1 damage", "hardy +1 armor", "dizzy -2 checks", "mending heals 1")


def random_specials(random, game):
    """One to three specials that can all work in this game, each with its own name."""
    return tuple(_special(random, game, f"Trick {n}") for n in range(random.randint(1, 3)))


def _special(random, game, name):
    def maybe(chance, **fields):
        return fields if random.random() < chance else {}

    when = random.choice(get_args(When))
    aims = [None, "self", "foes", "friends"]
    if when in ("hit", "hurt", "drop"):
        aims.append("other")
    fields = {"name": name, "when": when, "on": random.choice(aims)}
    fields |= maybe(0.15, bloodied=True) | maybe(0.15, unless="burning")
    fields |= maybe(0.15, immune=(random.choice(["poison", "sleep", "Charm", "Trick 0"]),))
    if when == "always":
        return Special(condition=random.choice(PASSIVES), **fields)

    stat = random.choice(game.terms.stats or [""])
    fields |= maybe(0.3, save=Save(stat=stat, dc=game.terms.usual_dc, half=random.random() < 0.5))
    fields |= maybe(0.3, targets=random.choice([1, 2, EVERYONE])) | maybe(0.2, blast=1)
    fields |= maybe(0.2, roll=True) | maybe(0.2, at_least=2) | maybe(0.2, piercing=True)
    fields |= maybe(0.3, uses=random.randint(1, 2)) | maybe(0.2, recharge=random.randint(3, 6))
    if when in ("hit", "hurt"):
        fields |= maybe(0.15, locks=True)
    for effect in random.sample(_effects(random, game), random.randint(1, 2)):
        fields |= effect
    return Special(**fields)


def _effects(random, game):
    """One of each thing that a special can do. Healing and summons run out, so that fights end."""
    effects = [
        {"damage": random.choice(["1", "2", "1d4"])},
        {"heal": random.choice(["1", "1d4"]), "uses": 2, "recharge": 0},
        {"condition": random.choice(CONDITIONS)},
    ]
    if poisons := game.built_in(Kind.POISON):
        effects.append({"poison": random.choice(poisons).name})
    if monsters := game.built_in(Kind.MONSTER):
        summon = random.choice(["{}", "2 {} for 2 rounds"]).format(monsters[0].name)
        effects.append({"summon": summon, "uses": 1, "recharge": 0})
    return effects
