"""What the tracker shows of a fighter: its row, its buttons, and what it owes."""

from gmdesk.core.blocks import Gauge
from gmdesk.core.engine.dice_text import parts_text, sum_stat, total_of
from gmdesk.core.engine.effects import effect_parts
from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.core.play.answers import lowest_face
from gmdesk.core.play.questions import odds_text
from gmdesk.core.play.vitals import Vitals
from gmdesk.core.rulebook.options import Rules
from gmdesk.games.tiny_quest.actions.casting import is_ready, power_options
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import DEFENSIVE_AC, Fighter
from gmdesk.games.tiny_quest.records import hazards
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
        *effect_parts(who.effects, "defense"),
        ("defensive", DEFENSIVE_AC * who.defensive),
    )
    exposure = record.exposure if who.is_hero else None
    states = {
        "Dying": who.dying,
        "Defensive": who.defensive,
        "In melee": who.in_melee and who.standing and any(each.ranged for each in who.weapons),
        exposure.name if exposure else "": bool(exposure),
    }
    return Vitals(
        defense=sum_stat("AC", armor, signed=False),
        health=damage_gauge(record, who.rules),
        move=totals.move(record),
        states=tuple(name for name, is_on in states.items() if is_on),
        private_states=("Dying", "In melee"),
        fallen=_fallen(who),
        resources=() if who.is_hero or not record.powers else (_uses_gauge(record),),
    )


def _fallen(who: Fighter) -> str:
    if who.dead or not (who.is_hero or who.left()):
        return "Dead"
    return "" if who.left() or who.helpless else "Down"  # an effect already says why


def buttons(who: Fighter) -> list[PresetAction]:
    weapons = [
        PresetAction(
            ActionKey.ATTACK,
            {ACTOR: who.id, "weapon": each.key},
            f"{each.name} {each.bonus + who.hit_bonus:+}",
            f"{parts_text(each.parts + effect_parts(who.effects, 'to_hit'))}; {each.damage} damage",
        )
        for each in who.weapons
    ]
    return weapons + [
        PresetAction(
            ActionKey.POWER,
            {ACTOR: who.id, "power": option.value},
            option.label,
            option.detail,
            spent=not is_ready(who, option.value),
        )
        for option in power_options(who)
    ]


def due(fight: TinyFight, who: Fighter) -> list[PresetAction]:
    if not who.is_hero or who.dead:
        return []
    about, character = {ACTOR: who.id}, who.character
    if who.dying:
        return [
            PresetAction(
                TinyAction.DIE, about, "Confirm death", f"{who.name} failed the survival check"
            ),
            PresetAction(TinyAction.SPARE, about, "Spare"),
        ]
    if who.survival_checks:
        bonus = total_of(totals.check_parts(character, *totals.SURVIVAL)) + who.check_bonus
        needs = lowest_face(bonus, totals.SURVIVAL_DC)
        detail = f"{who.name} drops: DC {totals.SURVIVAL_DC} Physical + STR, {odds_text(needs)}"
        return [
            PresetAction(TinyAction.SURVIVE, about, "Roll", detail),
            PresetAction(TinyAction.SPARE, about, "Waive"),
        ]
    if character.exposure and hazards.is_save_due(who.exposure(), fight.clock):
        detail = f"{who.name} owes a save against the {character.exposure.name.lower()}"
        return [
            PresetAction(TinyAction.ENDURE, {}, "Roll", detail),
            PresetAction(TinyAction.WAIVE_SAVE, {}, "Waive"),
        ]
    return []


def suggestions(character: Character) -> list[PresetAction]:
    about = {ACTOR: character.id}
    if creation.points_left(character) > 0 or creation.picks_left(character) > 0:
        return [PresetAction(TinyAction.CATCH_UP, about, "Choose raises and powers")]
    if character.xp >= creation.LEVEL_COST:
        return [PresetAction(TinyAction.LEVEL_UP, about, f"Ready for level {character.level + 1}")]
    return []
