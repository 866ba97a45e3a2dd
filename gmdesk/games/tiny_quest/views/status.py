"""What the Combat pane shows of a fighter: its row, its buttons, and what it owes."""

from gmdesk.core.blocks import Gauge
from gmdesk.core.engine.dice_text import sum_stat
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.engine import totals
from gmdesk.games.tiny_quest.engine.fighter import DEFENSIVE_AC, Fighter
from gmdesk.games.tiny_quest.records.creatures import Character, Monster
from gmdesk.games.tiny_quest.records.powers import daily_uses


def damage_gauge(creature: Character | Monster, rules: Rules) -> Gauge:
    limit = totals.falls_at(creature, rules)
    wounds = min(creature.wounds, limit)
    is_hero = isinstance(creature, Character)
    endurance = totals.endurance(creature) if isinstance(creature, Character) else limit
    warning = ", the next hit drops them" if is_hero and wounds == limit - 1 else ""
    return Gauge("pip", limit, wounds, "Damage", f"{wounds}/{endurance}{warning}", is_hero)


def _uses_gauge(monster: Monster) -> Gauge:
    total, spent = len(daily_uses(monster.powers)), len(monster.spent)
    return Gauge("box", total, spent, "Powers", f"{total - spent}/{total}")


def vitals(who: Fighter) -> Vitals:
    record = who.saved()
    armor = (
        *totals.ac_parts(record),
        *who.parts("defense"),
        ("defensive", DEFENSIVE_AC * who.defensive),
    )
    exposure = record.exposure if who.is_hero else None
    states = {
        "Dying": who.dying,
        "Defensive": who.defensive,
        **{rule.record.name: True for rule in who.passives()},
        "In melee": who.in_melee and who.standing and any(each.ranged for each in who.weapons),
        exposure.name if exposure else "": bool(exposure),
    }
    return Vitals(
        defense=sum_stat("AC", armor, signed=False),
        health=damage_gauge(record, who.rules),
        move=who.speed,
        states=tuple(name for name, is_on in states.items() if is_on),
        private_states=("Dying", "In melee", *(rule.record.name for rule in who.passives())),
        fallen=_fallen(who),
        resources=() if who.is_hero or not record.powers else (_uses_gauge(record),),
    )


def _fallen(who: Fighter) -> str:
    if who.dead or not (who.is_hero or who.left()):
        return "Dead"
    return "" if who.left() or who.helpless else "Down"  # an effect already says why
