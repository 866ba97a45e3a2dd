"""Everyone has Might and Stamina. A d20 + Might of 12 or more lands a blow, which costs 1d4."""

from typing import Annotated

from msgspec import Meta

from gmdesk.core.blocks import Gauge, Stat, Stats
from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.fight import Fight
from gmdesk.core.engine.strategy import Strategy
from gmdesk.core.engine.tactics import Tactics
from gmdesk.core.errors import UserError
from gmdesk.core.game import Game
from gmdesk.core.play.actions import ACTOR, Action, ActionKey, PresetAction, Scope
from gmdesk.core.play.answers import read_number
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.records.base import Creature, Foe, Hero
from gmdesk.core.records.fields import with_values
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook.catalog import Catalog, Column
from gmdesk.core.rulebook.forms import NAME_AND_TAGS, NOTES, Field, FormSection

TO_HIT = 12


class Body(Creature, frozen=True, kw_only=True):
    might: Annotated[int, Meta(ge=0, le=9)] = 2
    stamina: Annotated[int, Meta(ge=1, le=30)] = 6


class Kid(Body, Hero, frozen=True, kw_only=True):
    kind = Kind.CHARACTER


class Bully(Body, Foe, frozen=True, kw_only=True):
    kind = Kind.MONSTER


class Scrapper(Combatant):
    def load(self, record):
        self.limit = record.stamina
        super().load(record)


class Scuffle(Fight):
    def create(self, record, seat):
        who = Scrapper(record, seat)
        who.load(record)
        return who

    def take_damage(self, target, amount, piercing, source):
        target.wounds = min(target.limit, target.wounds + amount)
        target.update_standing()
        target.dropped = target.dropped or not target.left()
        self.tell(f"{target.name} loses {amount} Stamina", None, target)

    def shove(self, attacker, target):
        might = attacker.record.might
        self.attacks += 1
        self.dice.explain(f"{attacker.name} shoves {target.name}", (("Might", might),), f"{TO_HIT}")
        hit = self.dice.check(might, TO_HIT, False) >= 0
        self.tell(
            f"{attacker.name} shoves {target.name}: {self.dice.last_roll_text()}", attacker, target
        )
        if hit:
            wounds_before = target.wounds
            self.take_damage(target, self.dice.roll(1, 4, 0), False, "")
            self.after_hit(attacker, target, wounds_before, weapon="")


class Shoving(Tactics):
    def act(self, fight, who, foe):
        if fight.in_reach(who, foe, 1):
            fight.shove(who, foe)


def shove(stage):
    attacker = stage.actor()
    stage.fight.shove(attacker, stage.foe(attacker))


def stamina(body):
    left = max(0, body.stamina - body.wounds)
    return Gauge("heart", body.stamina, left, "Stamina", f"{left}/{body.stamina}")


def catalog(body_type, singular, plural):
    numbers = (Field("might", "Might"), Field("stamina", "Stamina"))
    return Catalog(
        body_type,
        singular,
        plural,
        columns=(Column("Might", lambda body, _: body.might),),
        form=(FormSection(singular, (NAME_AND_TAGS, numbers)), NOTES),
        card=lambda body, _: [Stats((Stat("Might", f"{body.might:+}"),)), stamina(body)],
        blank=body_type,
    )


class ScuffleGame(Game):
    key = "scuffle"
    title = "Scuffle"
    blurb = "Two numbers and a shove."
    credit = "Scuffle is gmdesk's own."
    improvised = "2 bully"
    own_catalogs = {
        Kind.CHARACTER: catalog(Kid, "Kid", "Gang"),
        Kind.MONSTER: catalog(Bully, "Bully", "Bullies"),
    }
    actions = (Action(ActionKey.ATTACK, "Shove", shove, Scope.TURN, "A"),)
    strategy = Strategy(Shoving, Shoving, "shoves", lambda _fight, _who, _foe: "")

    def new_fight(self, rules, dice, log):
        return Scuffle(dice, log, self.terms)

    def example_lineup(self, rules):
        return "2 bully might3"

    def improvise(self, name, stats, entry, dice):
        if stats.keys() - {"might", "stamina"}:
            raise UserError(f"Try {name} might2 stamina6.")
        values = {key: read_number(typed, 0, 99, key) for key, typed in stats.items()}
        return with_values(entry or Bully(), values)

    def vitals(self, fight, who):
        fallen = "" if who.left() else "Out"
        return Vitals(Stat("To hit", str(TO_HIT)), stamina(who.saved()), 4, fallen=fallen)

    def buttons(self, fight, who):
        return [PresetAction(ActionKey.ATTACK, {ACTOR: who.id}, "Shove")]


GAME = ScuffleGame()
