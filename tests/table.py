"""Plays a campaign by names, through the same actions that the window runs."""

import re

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep import edits
from gmdesk.core.play.stage import Stage
from gmdesk.core.records.base import Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.games import GAMES
from gmdesk.games.stripped_down.records import creatures as stripped
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from gmdesk.games.tiny_quest.records import creatures as tiny
from gmdesk.games.tiny_quest.records.equipment import NOTHING, Item
from gmdesk.games.tiny_quest.records.powers import with_use

NAMING_KEYS = ("actor", "target", "healer", "taker")
_ENTRY_KEYS = set(Kind) - {Kind.CONDITION, Kind.SPECIAL}  # those two are typed or picked
_WEAPON_KEY = re.compile(r"primary|backup|ranged|(hand|thrown) \d+ \d+")  # held, not an entry


def tiny_hero(name, scores=(2, 2, 1), skills="Combat Physical", powers="", **fields):
    known = ()
    for letter in powers:
        known = with_use(known, letter)
    abilities = dict(zip(("strength", "dexterity", "mind"), scores, strict=True))
    return tiny.Character(
        name=name, class_skills=tuple(skills.split()), powers=known, **abilities, **fields
    )


def stripped_build(record_type, name, ranks, primary=None, secondary=None, **fields):
    stats = dict(zip(("strength", "dexterity", "mind", "charisma"), ranks, strict=True))
    return record_type(
        name=name,
        primary=primary and standard_weapon(primary),
        secondary=secondary and standard_weapon(secondary),
        **stats,
        **fields,
    )


def stripped_hero(name, ranks=(9, 6, 12, 12), primary="1-handed melee", secondary=None, **fields):
    return stripped_build(stripped.Character, name, ranks, primary, secondary, **fields)


def stripped_enemy(name, ranks=(9, 9, 12, 12), primary="1-handed melee", secondary=None, **fields):
    return stripped_build(stripped.Enemy, name, ranks, primary, secondary, **fields)


def sample_party(game_key):
    """The parties of `data/*-party.csv`."""
    if game_key == "stripped-down":
        return [
            stripped_hero(name, ranks, primary, secondary, caster=name == "Mab")
            for name, ranks, primary, secondary in [
                ("Thok", (6, 9, 12, 12), "1-handed melee", "Shield"),
                ("Pip", (9, 6, 12, 12), "Dagger", "Shortsword"),
                ("Lark", (12, 6, 9, 12), "Crossbow", "Dagger"),
                ("Mab", (12, 9, 6, 12), "Staff", "Dagger"),
            ]
        ]
    return [
        tiny_hero(
            name,
            scores,
            skills,
            powers,
            primary=Item(primary),
            backup=Item(backup, quality=-1) if backup else NOTHING,
            ranged=NOTHING if name == "Brakka" else Item("ranged"),
            armor=Item(armor),
            shield=Item("shield") if armor == "heavy" else NOTHING,
        )
        for name, scores, skills, armor, primary, backup, powers in [
            ("Brakka", (4, 1, 0), "Combat Physical", "heavy", "force", "grace", "BC"),
            ("Wren", (0, 4, 1), "Combat Subterfuge", "light", "grace", "grace", "AG"),
            ("Odo", (2, -1, 4), "Knowledge Survival", "heavy", "grace", "", "DD"),
            ("Ysolde", (-1, 2, 4), "Combat Knowledge", "light", "grace", "force", "AF"),
        ]
    ]


def sample_enemies():
    """Those of `data/stripped-down-enemies.csv`."""
    return [
        stripped_enemy("Cutpurse", (13, 9, 13, 17), "Dagger", "Shortsword"),
        stripped_enemy("Pit Brawler", (9, 9, 17, 13), "Fists"),
        stripped_enemy("Toll Giant", (5, 9, 17, 17), "2-handed melee"),
        stripped_enemy("Iron Sentry", (6, 12, 12, 12), "Wand", "Shield"),
    ]


def said(tried):
    """An attempt's log, as one text."""
    return "\n".join(line.text for line in tried.lines)


def needs(tried):
    """The lowest face that passes each d20 roll of an attempt."""
    return [roll.needs for roll in tried.answers.rolls if roll.needs is not None]


class Table:
    def __init__(self, campaign):
        self.campaign = campaign

    def add(self, *records):
        return [edits.add(self.campaign, record) for record in records]

    def restart(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.campaign.path, GAMES)

    @property
    def stage(self):
        return Stage(self.campaign)

    @property
    def order(self):
        return [who.name for who in self.stage.fight.turn_order]

    @property
    def active(self):
        return self.stage.active.name

    def __getitem__(self, name):
        """The combatant of that name, as it now stands."""
        return next(who for who in self.stage.everyone if who.name == name)

    def hero(self, name):
        return next(hero for hero in self.campaign.all(Hero) if hero.name == name)

    def entry(self, kind, name):
        return next(
            each for each in self.campaign.records(Kind(kind)).values() if each.name == name
        )

    def answers(self, given):
        """Names stand for ids, True and False for a switch, and `_` in a key for a space."""
        answers = {}
        for key, value in given.items():
            if key in NAMING_KEYS:
                names = [value] if isinstance(value, str) else value
                value = " ".join(self[name].id for name in names)
            elif key in _ENTRY_KEYS and not _WEAPON_KEY.fullmatch(value):
                value = self.entry(key, value).id
            elif isinstance(value, bool):
                value = "yes" if value else "no"
            answers[key.replace("_", " ")] = str(value)
        return answers

    def attempt(self, action, rolls="", raw=None, **given):
        """A preview. Questions that have a default take it."""
        answers = self.answers(given) | (raw or {})
        while True:
            request = attempts.Request(
                attempts.actions_of(self.campaign.game)[action], answers, rolls
            )
            tried = attempts.attempt(self.campaign, request)
            question = tried.answers.question
            if question is None or question.default is None:
                return tried
            answers[question.key] = question.default

    def do(self, action, rolls="", raw=None, **given):
        tried = self.attempt(action, rolls, raw, **given)
        assert tried.finished, tried.error or tried.answers.question or tried.answers.rolls
        attempts.commit(self.campaign, tried)
        return tried

    def fight(self, lineup, *initiatives):
        """Start a fight. `initiatives` are the PCs', in roster order; the rest are rolled."""
        self.do("quick-fight", raw={"line-up": lineup})
        for total in initiatives:
            self.do("initiative", initiative=total)
        if not self.campaign.running_fight.round:
            self.do("initiative")

    def follow(self, done, rolls="", **given):
        """Do what a finished action armed next."""
        offer = done.stage.follow_up
        return self.do(offer.action, rolls, dict(offer.answers), **given)

    def edit(self, name, **values):
        """Change a PC in the roster."""
        return edits.edit(self.campaign, self.hero(name), values)

    def set_option(self, key, value):
        edits.set_option(self.campaign, key, value)

    def vitals(self, name):
        stage = self.stage
        return self.campaign.game.vitals(stage.fight, stage.find(self[name].id))

    def effects(self, name):
        return [effect.name for effect in self[name].effects]

    @property
    def clock(self):
        return self.campaign.play_state.clock

    @property
    def due(self):
        """The first way to settle each thing that is owed."""
        return [offers[0] for offers in attempts.due(self.stage)]

    def next_turn(self, times=1):
        for _ in range(times):
            self.do("next-turn")


def variant(game, **members):
    """A game like this one, but for some of its members."""
    return type("Variant", (type(game),), members)()
