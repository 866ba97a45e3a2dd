"""Two tables play the same fight. One also has hidden creatures, and its players cannot tell."""

import os
from random import Random

import pytest
from msgspec.structs import asdict

from gmdesk.campaign.play import attempts, positions
from gmdesk.campaign.players import EnemyDetail, PlayersViewSource
from gmdesk.core import limits
from gmdesk.core.records.kinds import Kind

STEPS = 45
# For a longer hunt: SECRECY_SEEDS=200 pytest tests/campaign/test_players_secrecy.py
SEEDS = range(int(os.environ.get("SECRECY_SEEDS", "3")))
TEXTS = {
    "amount": ["0", "1", "2", "30"],
    "condition": ["on fire 1", "slow 2", "blessed +1"],
    "initiative": ["-5", "8", "12", "40"],
    "name": ["Grask", "Snag"],
    "size": ["4 x 4", "30 x 9"],
}
DONE_TO_ONE = ("damage", "heal", "condition", "sides", "flee", "rename", "set-initiative", "remove")


class World:
    def __init__(self, table):
        self.table, self.campaign = table, table.campaign
        self.source = PlayersViewSource(self.campaign)
        self.campaign.listeners.append(self.source.hear)

    @property
    def views(self):
        return [self.source.view(detail) for detail in (EnemyDetail.WORDS, EnemyDetail.NUMBERS)]

    def seen(self):
        return [who for who in self.table.stage.fight.turn_order if not who.seat.hidden]

    def hidden(self):
        return [who for who in self.table.stage.fight.turn_order if who.seat.hidden]

    def do(self, action, seed, **answers):
        """With the same seed, both tables roll and answer alike. False if it was refused."""
        answers = {key: Random(seed).choice(texts) for key, texts in TEXTS.items()} | answers
        request = attempts.Request(
            attempts.actions_of(self.campaign.game)[action], answers, "", True, seed
        )
        tried = attempts.attempt(self.campaign, request)
        if tried.finished:
            attempts.commit(self.campaign, tried)
        return tried.finished

    def move(self, who, random):
        if board := positions.board_in_play(self.table.stage):
            to = board.grid.nearest(random.randrange(20), random.randrange(14), random.randrange(8))
            positions.move(self.campaign, board.token(who.id), to)


def public_step(world, seed, monsters):
    random, seen = Random(seed), world.seen()
    who, other = random.choice(seen), random.choice(seen)
    active = world.table.stage.active
    roll = random.random()
    if roll < 0.35:
        world.do("next-turn", seed)
    elif roll < 0.5:
        world.do("attack", seed, actor=who.id, target=other.id)
    elif roll < 0.6:
        line = f"{random.choice([1, 2, 9])} {random.choice(monsters)}"
        world.do("reinforce", seed, **{"line-up": line})
    elif roll < 0.67:
        world.do(random.choice(["toggle-grid", "grid-size"]), seed)
    elif roll < 0.72:
        world.move(who, random)
    elif roll < 0.8 and who in seen[[each.id for each in seen].index(active.id) + 1 :]:
        world.do(
            random.choice(["delay", "act-now"]) if who.standing else "heal", seed, target=who.id
        )
    elif len(seen) > 3:
        world.do(random.choice(DONE_TO_ONE), seed, target=random.choice([who, active]).id)


def secret_step(world, seed, monsters):
    """Something that concerns only a hidden creature."""
    random, hidden, active = Random(seed), world.hidden(), world.table.stage.active
    roll = random.random()
    if roll < 0.25 or not hidden:
        line = f"{random.choice([1, 2])} {random.choice(monsters)} hidden"
        world.do("reinforce", seed, **{"line-up": line})
        return
    who = random.choice(hidden)
    if roll < 0.35:
        world.move(who, random)
    elif roll < 0.45:
        world.do("attack", seed, actor=who.id, target=random.choice(hidden).id)
    elif roll < 0.55:
        miss(world, who, random.choice(world.seen()))
    elif who.id == active.id:  # to move or remove it now would change whose turn comes next
        world.do(random.choice(DONE_TO_ONE[:6]), seed, target=who.id)
    else:
        world.do(random.choice([*DONE_TO_ONE, "move-up", "move-down"]), seed, target=who.id)


def miss(world, who, target):
    """It is taken back, since a miss can still change the target's later rolls."""
    before, answers = world.views, {"actor": who.id, "target": target.id}
    tried = world.table.attempt("attack", "=-50", raw=answers)
    if tried.finished:
        attempts.commit(world.campaign, tried)
        assert_alike(world.views, before)
        world.campaign.undo()


def assert_alike(views, others):
    """Field by field, so that a failure says what differs."""
    for view, other in zip(views, others, strict=True):
        theirs = asdict(other)
        differing = {k: (v, theirs[k]) for k, v in asdict(view).items() if v != theirs[k]}
        assert not differing, differing


def turn_marks(view):
    return view.round, view.now and view.now.label


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_concerns_only_a_hidden_creature_changes_the_view(new_table, game, seed):
    plain, haunted = World(new_table(game.key)), World(new_table(game.key))
    random = Random(seed)
    monsters = [each.name for each in plain.campaign.usable(Kind.MONSTER)][:3]
    options = {
        each.key: random.choice(list(each.choices)) for each in game.options if each.house_rule
    }
    line = f"2 {monsters[0]} @{random.randrange(20)}"
    for world, lurkers in ((plain, ""), (haunted, f"{monsters[0]} hidden @{seed % 2 * 50}, ")):
        for key, value in options.items():
            world.table.set_option(key, value)
        rolls_initiative = world.table.stage.fight.rolls_initiative
        world.table.fight(lurkers + line, *(18, 12, 9, 4) * rolls_initiative)
    held = None
    for step in range(STEPS):
        for turn in range(limits.COMBATANTS):
            if not haunted.table.stage.active.seat.hidden:
                break
            before = haunted.views
            assert turn_marks(before[0]) in (turn_marks(plain.views[0]), held)
            secret_step(haunted, f"{seed} {step} {turn}", monsters)
            assert_alike(haunted.views, before)
            haunted.table.next_turn()
        assert_alike(haunted.views, plain.views)
        secret_step(haunted, f"{seed} {step} secret", monsters)
        assert_alike(haunted.views, plain.views)
        held = turn_marks(plain.views[0])
        for world in (plain, haunted):
            public_step(world, f"{seed} {step}", monsters)
        if sum(who.standing for who in plain.seen()) < 2:
            return
    assert PlayersViewSource(haunted.campaign).view() == haunted.source.view()
