"""Everyone has Might and Stamina. A d20 + Might of 12 or more lands a blow, which costs 1d4."""

from typing import Annotated

from msgspec import Meta

from gmdesk.core.actions import ACTOR, Action, Offer, Scope
from gmdesk.core.blocks import Gauge, Stat, Stats
from gmdesk.core.engine import Combatant, Fight
from gmdesk.core.errors import UserError
from gmdesk.core.fields import NAME_AND_TAGS, NOTES, Field, Section, with_values
from gmdesk.core.game import Catalog, Column, Game, Vitals
from gmdesk.core.pages import Pages
from gmdesk.core.reading import Reading
from gmdesk.core.records import Creature, Foe, Hero, Kind
from gmdesk.core.script import read_number
from gmdesk.core.simulation import Strategy, Tactics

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

    def harm(self, target, amount, piercing, source):
        target.wounds = min(target.limit, target.wounds + amount)
        target.update_standing()
        target.dropped = target.dropped or not target.left()
        self.tell(f"{target.name} loses {amount} Stamina", None, target)

    def shove(self, attacker, target):
        might = attacker.record.might
        self.attacks += 1
        self.dice.explain(f"{attacker.name} shoves {target.name}", (("Might", might),), f"{TO_HIT}")
        hit = self.dice.check(might, TO_HIT, False) >= 0
        self.tell(f"{attacker.name} shoves {target.name}: {self.dice.told()}", attacker, target)
        if hit:
            self.harm(target, self.dice.roll(1, 4, 0), False, "")


class Shoving(Tactics):
    def take_turn(self, fight, who):
        if target := self.choose_foe(who, fight.foes_of(who)):
            fight.shove(who, target)


def shove(stage):
    attacker = stage.actor()
    stage.fight.shove(attacker, stage.foe(attacker))


def whole_turn(stage, attacker, chosen):
    if target := stage.proposed_foe(attacker, chosen):
        stage.fight.shove(attacker, target)


def improvise(name, stats, entry, _dice):
    if stats.keys() - {"might", "stamina"}:
        raise UserError(f"Try {name} might2 stamina6.")
    values = {key: read_number(typed, 0, 99, key) for key, typed in stats.items()}
    return with_values(entry or Bully(), values)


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
        form=(Section(singular, (NAME_AND_TAGS, numbers)), NOTES),
        card=lambda body, _: [Stats((Stat("Might", f"{body.might:+}"),)), stamina(body)],
        blank=body_type,
    )


GAME = Game(
    key="scuffle",
    title="Scuffle",
    blurb="Two numbers and a shove.",
    credit="Scuffle is gmdesk's own.",
    example_lineup=lambda _rules: "2 bully might3",
    improvised="2 bully",
    catalogs={
        Kind.CHARACTER: catalog(Kid, "Kid", "Gang"),
        Kind.MONSTER: catalog(Bully, "Bully", "Bullies"),
    },
    new_fight=lambda _rules, dice, log: Scuffle(dice, log),
    actions=(Action("attack", "Shove", shove, Scope.TURN, "A"),),
    vitals=lambda _fight, who: Vitals(
        Stat("To hit", str(TO_HIT)), stamina(who.saved()), 4, fallen="" if who.left() else "Out"
    ),
    offers=lambda _fight, who: [Offer("attack", {ACTOR: who.id}, "Shove")],
    whole_turn=whole_turn,
    improvise=improvise,
    pages=Pages,
    reading=Reading,
    strategy=lambda: Strategy(Shoving, Shoving, "shoves", lambda _fight, _who, _foe: ""),
)
