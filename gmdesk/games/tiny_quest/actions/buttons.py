"""The actions that Combat and the sheet offer as buttons, and the rolls that are due."""

from gmdesk.core.engine.dice_text import parts_text, total_of
from gmdesk.core.play.actions import ACTOR, ActionKey, PresetAction
from gmdesk.core.play.answers import lowest_face
from gmdesk.core.play.questions import odds_text
from gmdesk.games.tiny_quest.actions.casting import is_ready, power_options
from gmdesk.games.tiny_quest.actions.keys import TinyAction
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.engine.fight import TinyFight
from gmdesk.games.tiny_quest.engine.fighter import ACTED, SECOND_ATTACK, Fighter
from gmdesk.games.tiny_quest.records import hazards
from gmdesk.games.tiny_quest.records.creatures import Character


def buttons(who: Fighter) -> list[PresetAction]:
    weapons = [
        PresetAction(
            ActionKey.ATTACK,
            {ACTOR: who.id, "weapon": each.key},
            f"{each.name} {each.bonus + who.hit_bonus:+}",
            f"{parts_text(each.parts + who.parts('to_hit'))}; {each.damage} damage",
            spent=bool(who.ticks.get(ACTED)) and not who.ticks.get(SECOND_ATTACK),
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
            PresetAction(TinyAction.SPARE, about, "Let them live"),
        ]
    if who.survival_checks:
        bonus = total_of(totals.check_parts(character, *totals.SURVIVAL)) + who.check_bonus
        needs = lowest_face(bonus, totals.SURVIVAL_DC)
        detail = f"{who.name} drops: DC {totals.SURVIVAL_DC} Physical + STR, {odds_text(needs)}"
        return [
            PresetAction(TinyAction.SURVIVE, about, "Roll", detail),
            PresetAction(TinyAction.SPARE, about, "Skip the roll"),
        ]
    if character.exposure and hazards.is_save_due(who.exposure(), fight.clock):
        detail = f"{who.name} must save against the {character.exposure.name.lower()}"
        return [
            PresetAction(TinyAction.ENDURE, {}, "Roll", detail),
            PresetAction(TinyAction.WAIVE_SAVE, {}, "Skip the roll"),
        ]
    return []


def suggestions(character: Character) -> list[PresetAction]:
    about = {ACTOR: character.id}
    if creation.points_left(character) > 0 or creation.picks_left(character) > 0:
        return [PresetAction(TinyAction.CATCH_UP, about, "Choose raises and powers")]
    if character.xp >= creation.LEVEL_COST:
        return [PresetAction(TinyAction.LEVEL_UP, about, f"Ready for level {character.level + 1}")]
    return []
